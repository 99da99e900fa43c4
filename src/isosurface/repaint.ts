import type { Extent, Mesh } from '../values/mesh.js';
import { surfaceMesh } from './march.js';
import type { Painting } from './paint.js';
import { holds } from './spots.js';
import { pickRows } from './triplanar.js';

/** The vertices in any of some boxes, and the rest. */
function divide({ origin, positions }: Mesh, boxes: readonly Extent[]): [within: number[], beyond: number[]] {
  const rows: [number[], number[]] = [[], []];
  for (let at = 0; at < positions.length; at += 3) {
    const place = [origin[0] + positions[at], origin[1] + positions[at + 1], origin[2] + positions[at + 2]] as const;
    rows[boxes.some((box) => holds(box, place)) ? 0 : 1].push(at / 3);
  }
  return rows;
}

/**
 * The colours of a chunk that differs from `before` only within some boxes. Beyond them both have the same vertices in
 * the same order, so only those within are painted.
 */
export function repaint(
  mesh: Mesh,
  before: Painting & { readonly mesh: Mesh },
  changed: readonly Extent[],
  paint: (part: Mesh) => Painting,
): Painting {
  const [fresh, kept] = divide(mesh, changed);
  const [, keptBefore] = divide(before.mesh, changed);
  const normals = pickRows(mesh.attributes.NORMAL.values as Float32Array, 3, fresh);
  const painted = paint(surfaceMesh(mesh.origin, pickRows(mesh.positions, 3, fresh), normals, new Uint16Array()));
  const merge = (name: keyof Painting, size: number): Float32Array => {
    const values = new Float32Array((size * mesh.positions.length) / 3);
    const put = (rows: readonly number[], from: Float32Array): void => {
      for (let at = 0; at < from.length; at++) values[size * rows[Math.floor(at / size)] + (at % size)] = from[at];
    };
    put(fresh, painted[name]);
    put(kept, pickRows(before[name], size, keptBefore));
    return values;
  };
  return { colors: merge('colors', 3), cover: merge('cover', 4) };
}
