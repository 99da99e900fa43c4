// Reads a world's tiles into the maps that ways are looked for on.

import { colliderMeshes } from '../../mesh/collider-meshes.js';
import { type Box, boxArea } from '../../values/box.js';
import { isSolid } from '../../values/collider.js';
import type { Mesh } from '../../values/mesh.js';
import { rotated } from '../../values/rotations.js';
import { type Content, type Instances, TRANSFORM_STRIDE } from '../../values/things.js';
import type { Generation } from '../../world/generation.js';
import { isWay } from '../surroundings.js';
import { checkWalkCells, HEADROOM } from './spans.js';
import { WalkMap } from './walk-map.js';

export type Travel = 'foot' | 'road';

/** Metres along the side of a cell, and on foot over more than so many square metres. */
const FINE = 0.25;
const COARSE = 0.5;
const FINE_AREA = 512 * 512;

function addMesh(map: WalkMap, { origin, positions, indices }: Mesh, kind: Parameters<WalkMap['add']>[2]): void {
  map.add(
    Float64Array.from(positions).map((value, at) => value + origin[at % 3]),
    indices,
    kind,
  );
}

/** A gate opens, and one brushes through low plants. */
function addInstances(map: WalkMap, { asset, role, tags, count, transforms }: Instances): void {
  if (!asset || (role === 'fence' && tags.includes('gate'))) return;
  for (const { positions, indices } of colliderMeshes(asset, role)) {
    const placed = new Float64Array(positions.length);
    for (let row = 0; row < count; row++) {
      const [x, y, z, qx, qy, qz, qw, sx, sy, sz] = transforms.subarray(row * TRANSFORM_STRIDE);
      if (role === 'plant' && !asset.rigid && asset.extent.max[1] * sy < HEADROOM) continue;
      for (let at = 0; at < placed.length; at += 3) {
        const point = rotated([qx, qy, qz, qw], [positions[at] * sx, positions[at + 1] * sy, positions[at + 2] * sz]);
        placed[at] = x + point[0];
        placed[at + 1] = y + point[1];
        placed[at + 2] = z + point[2];
      }
      map.add(placed, indices, 'solid');
    }
  }
}

function addTile(map: WalkMap, by: Travel, { meshes, instances }: Content): void {
  const counts = by === 'road' ? isWay : isSolid;
  for (const thing of meshes) {
    if (by === 'foot' && thing.role === 'water') addMesh(map, thing.mesh, 'water');
    else if (counts(thing)) addMesh(map, thing.collider ?? thing.mesh, thing.role === 'ground' ? 'ground' : 'solid');
  }
  for (const batch of instances) if (counts(batch)) addInstances(map, batch);
}

function emptyMap(box: Box, by: Travel): WalkMap {
  const cell = by === 'road' || boxArea(box) <= FINE_AREA ? FINE : COARSE;
  if (by === 'foot') checkWalkCells(boxArea(box) / (cell * cell));
  return new WalkMap(box, cell);
}

/** A map for each kind of travel, in one pass. */
export async function surveyWays(generation: Generation, kinds: readonly Travel[]): Promise<Map<Travel, WalkMap>> {
  generation.checkSamples();
  const maps = new Map(kinds.map((by) => [by, emptyMap(generation.box, by)]));
  await generation.checkThings();
  await generation.content(generation.tiles(), { lod: 1, colliders: true }, (content) => {
    for (const [by, map] of maps) addTile(map, by, content);
  });
  return maps;
}
