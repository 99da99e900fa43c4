// What is in one tile of a smooth volume. After an edit, only the vertices near it are coloured again.

import { shedLight } from '../../isosurface/lamps.js';
import { padExtent } from '../../isosurface/lattices.js';
import { type Painting, paintSurface } from '../../isosurface/paint.js';
import { PROBE_CELLS } from '../../isosurface/places.js';
import { repaint } from '../../isosurface/repaint.js';
import { type Stroke, strokesIn } from '../../isosurface/sculpt.js';
import { withTriplanarUvs } from '../../isosurface/triplanar.js';
import { contentHash } from '../../math/content-hash.js';
import { powerOfTwo } from '../../math/exponential.js';
import { padBox } from '../../values/box.js';
import { boxOfExtent } from '../../values/extents.js';
import type { Material, Mesh } from '../../values/mesh.js';
import { tileName, type Volume, type VolumeContent, type VolumeTile } from '../../values/volume.js';
import { cubeOf, type SmoothParts, untouchedMesh } from './parts.js';
import { lampsAround, thingsOf } from './things.js';

const ROCK: Material = { name: 'rock', pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 1 } };

interface Painted extends Painting {
  readonly mesh: Mesh;
}

interface Ground {
  readonly surface?: Painted;
  readonly seams: readonly (Painted & { readonly side: number })[];
}

function groundOf(parts: SmoothParts, tile: VolumeTile, strokes: readonly Stroke[], withSeams: boolean): Ground {
  const { context, keyOf, paint, untouched } = parts;
  const { cellSize } = untouched;
  const apron = untouched.apronAt(tile.level);
  const key = keyOf(padBox(boxOfExtent(cubeOf(parts, tile)), apron + PROBE_CELLS * cellSize));
  const edits = strokes.map(({ edit }) => edit);
  return context.cached(`ground ${contentHash(key, edits, withSeams)} ${tileName(tile)}`, (): Ground => {
    const volume = strokes.length > 0 ? parts.shaped : untouched;
    const mesh = strokes.length > 0 ? volume.mesh(tile) : untouchedMesh(parts, tile);
    if (!mesh) return { seams: [] };
    const paintOf = (part: Mesh): Painting => paintSurface(part, paint, cellSize * powerOfTwo(tile.level), strokes);
    const before = strokes.length > 0 ? groundOf(parts, tile, [], withSeams).surface : undefined;
    const changed = strokes.map(({ reach }) => padExtent(reach, apron));
    // Its other three sides face its siblings, which are never coarser.
    const sides = withSeams ? [tile.x, tile.y, tile.z].map((index, axis) => 2 * axis + Math.abs(index % 2)) : [];
    return {
      surface: { mesh, ...(before ? repaint(mesh, before, changed, paintOf) : paintOf(mesh)) },
      seams: sides.flatMap((side) => {
        const seam = volume.seam(tile, side);
        return seam ? [{ side, mesh: seam, ...paintOf(seam) }] : [];
      }),
    };
  });
}

export function contentOf(parts: SmoothParts, ...[tile, options]: Parameters<Volume['content']>): VolumeContent {
  const { context, shaped, uvScale } = parts;
  const strokes = strokesIn(shaped.strokes, padExtent(cubeOf(parts, tile), shaped.apronAt(tile.level)));
  const { surface, seams } = groundOf(parts, tile, strokes, options?.seams ?? false);
  const instances = thingsOf(parts, tile);
  if (!surface) return { meshes: [], instances };
  const lamps = options?.shown ? lampsAround(parts, tile) : undefined;
  const dress = ({ mesh, colors, cover }: Painted): Mesh => {
    const attributes: Mesh['attributes'] = {
      ...mesh.attributes,
      COLOR_0: { size: 3, values: colors },
      ...(lamps && { _COVER: { size: 4, values: cover }, _LIGHT: { size: 3, values: shedLight(mesh, lamps) } }),
    };
    const dressed = { ...mesh, attributes, groups: [{ ...mesh.groups[0], material: ROCK }] };
    return uvScale === undefined ? dressed : withTriplanarUvs(dressed, uvScale);
  };
  const id = `${context.salt}/${tileName(tile)}`;
  return {
    meshes: [{ id, role: 'ground', node: context.name, tags: [], attributes: {}, mesh: dress(surface) }],
    instances,
    seams: seams.map((seam) => ({ side: seam.side, mesh: dress(seam) })),
  };
}
