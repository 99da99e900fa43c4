import type { Ground } from '../values/land.js';
import type { Mesh, MeshAttribute } from '../values/mesh.js';
import type { Axis } from '../values/samples.js';
import type { TileLines } from './tile-surface.js';

/** A run of a tile's columns or rows that one lattice can sample. */
interface Run {
  readonly first: number;
  readonly axis: Axis;
  readonly trimmed: boolean;
}

function runsOf(lines: Float64Array, stride: number, step: number): Run[] {
  const last = lines.length - 1;
  const ends = [0, last].filter((at) => lines[at] % stride !== 0);
  const runs = ends.map((first): Run => ({ first, axis: { start: lines[first], count: 1, step }, trimmed: true }));
  const first = ends[0] === 0 ? 1 : 0;
  const axis = { start: lines[first] / stride, count: lines.length - ends.length, step: step * stride };
  return axis.count > 0 ? [...runs, { first, axis, trimmed: false }] : runs;
}

/** Slides the two outermost lines of one axis inward. `along` and `across` are steps between vertex numbers. */
function slide(attribute: MeshAttribute, lines: Float64Array, stride: number, along: number, across: Axis): void {
  const { size, values } = attribute;
  const rounding = values instanceof Float32Array ? 0 : 0.5;
  const last = lines.length - 1;
  const start = Math.floor(lines[0] / stride) * stride;
  const move = (line: number, toward: number, share: number): void => {
    for (let other = 0; share > 0 && other < across.count; other++) {
      const at = size * (line * along + other * across.step);
      const to = size * (toward * along + other * across.step);
      for (let part = 0; part < size; part++)
        values[at + part] += (values[to + part] - values[at + part]) * share + rounding;
    }
  };
  move(0, 1, (lines[0] - start) / stride);
  const end = start + last * stride;
  move(last, last - 1, (end - lines[last]) / (end - lines[last - 1]));
}

function normalize({ size, values }: MeshAttribute): void {
  for (let at = 0; at < values.length; at += size) {
    const squared = values[at] * values[at] + values[at + 1] * values[at + 1] + values[at + 2] * values[at + 2];
    if (Math.abs(squared - 1) < 1e-6) continue;
    for (let part = 0; part < 3; part++) values[at + part] /= Math.sqrt(squared);
  }
}

/** Pulls the vertices of a coarse tile that lie beyond a world's edge back onto it, at the ground's true height. */
export function trimTile(mesh: Mesh, { cellSize, stride, columns, rows }: TileLines, ground: Ground): void {
  const runsX = runsOf(columns, stride, cellSize[0]);
  const runsZ = runsOf(rows, stride, cellSize[1]);
  if (![...runsX, ...runsZ].some((run) => run.trimmed)) return;

  for (const attribute of [{ size: 3, values: mesh.positions } as const, ...Object.values(mesh.attributes)]) {
    slide(attribute, columns, stride, 1, { start: 0, count: rows.length, step: columns.length });
    slide(attribute, rows, stride, columns.length, { start: 0, count: columns.length, step: 1 });
  }
  for (const directions of [mesh.attributes.NORMAL, mesh.attributes.TANGENT]) if (directions) normalize(directions);

  for (const z of runsZ) {
    for (const x of runsX.filter((run) => run.trimmed || z.trimmed)) {
      for (const [sample, height] of ground.heights({ x: x.axis, z: z.axis }).entries()) {
        const row = z.first + Math.floor(sample / x.axis.count);
        mesh.positions[3 * (row * columns.length + x.first + (sample % x.axis.count)) + 1] = height;
      }
    }
  }
}
