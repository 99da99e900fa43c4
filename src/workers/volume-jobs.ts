// What builds, maps and checks ask of a volume.

import type { Steps } from '../graph/define-node.js';
import { powerOfTwo } from '../math/exponential.js';
import { lerp } from '../math/scalar.js';
import { clipMesh } from '../mesh/clip-mesh.js';
import { simplifySurface } from '../mesh/simplify-surface.js';
import { type Box, boxArea, boxContains, boxOwns, padBox } from '../values/box.js';
import { boxOfExtent } from '../values/extents.js';
import { LIMITS } from '../values/limits.js';
import { countTriangles, type Mesh } from '../values/mesh.js';
import { type Content, filterInstances, type Instances, TRANSFORM_STRIDE } from '../values/things.js';
import type { Volume, VolumeContent, VolumeTile } from '../values/volume.js';
import { volumeTilesIn } from '../values/volume-tiles.js';

/** The tiles of one level that reach into a box. */
export interface VolumePart {
  readonly box: Box;
  readonly level: number;
}

export interface VolumeTileRequest {
  readonly tile: VolumeTile;
  /** Its meshes are cut off at this box, and its things are those anchored in it. */
  readonly window?: Box;
  /** The metres that its ground may move by, to have fewer triangles. Not with seams. */
  readonly simplify?: number;
}

export interface VolumeSize {
  triangles: number;
  /** Of its meshes' arrays. */
  bytes: number;
  things: number;
}

const PROBES_PER_SIDE = 4;

export function bytesOfMesh({ positions, indices, attributes }: Mesh): number {
  const columns = Object.values(attributes).reduce((sum, { values }) => sum + values.byteLength, 0);
  return positions.byteLength + indices.byteLength + columns;
}

function anchoredIn(batch: Instances, box: Box): Instances {
  const { transforms } = batch;
  return filterInstances(batch, (row) =>
    boxOwns(box, transforms[row * TRANSFORM_STRIDE], transforms[row * TRANSFORM_STRIDE + 2]),
  );
}

export function thingsIn({ instances }: Content, box: Box): Instances[] {
  return instances.map((batch) => anchoredIn(batch, box));
}

/** It has no empty mesh or batch. */
export function contentOf(
  volume: Volume,
  { tile, window, simplify }: VolumeTileRequest,
  options?: { seams: boolean; shown: boolean },
): VolumeContent {
  const content = volume.content(tile, options);
  const cut = window && !boxContains(window, boxOfExtent(tile.extent)) ? window : undefined;
  const within = <Holder extends { mesh: Mesh }>(holder: Holder): Holder[] => {
    const mesh = cut ? clipMesh(holder.mesh, cut) : holder.mesh;
    return mesh && mesh.indices.length > 0 ? [{ ...holder, mesh }] : [];
  };
  return {
    meshes: content.meshes
      .flatMap(within)
      .map((thing) =>
        simplify === undefined || thing.role !== 'ground'
          ? thing
          : { ...thing, mesh: simplifySurface(thing.mesh, simplify) },
      ),
    instances: (cut ? thingsIn(content, cut) : content.instances).filter(({ count }) => count > 0),
    // Cutting renumbers the vertices.
    seams: content.seams?.flatMap((seam) => within(cut ? { ...seam, shared: undefined } : seam)),
  };
}

/** About what a part holds, judged by the tiles over a few places. */
export function* estimateVolume(volume: Volume, { box, level }: VolumePart): Steps<VolumeSize> {
  const size = { triangles: 0, bytes: 0, things: 0 };
  const side = volume.tileSize * powerOfTwo(level);
  const probes = PROBES_PER_SIDE * PROBES_PER_SIDE;
  for (let probe = 0; probe < probes; probe++) {
    // Off the middle, where the borders of tiles tend to lie.
    const x = lerp(box[0], box[2], ((probe % PROBES_PER_SIDE) + 0.47) / PROBES_PER_SIDE);
    const z = lerp(box[1], box[3], (Math.floor(probe / PROBES_PER_SIDE) + 0.47) / PROBES_PER_SIDE);
    for (const tile of volumeTilesIn(volume, padBox([x, z, x, z], volume.cellSize / 1024), level)) {
      // A wide tile is found more often, and so counts for less.
      const weight = boxArea(box) / probes / Math.max(boxArea(boxOfExtent(tile.extent)), (side * side) / 2);
      const content = volume.content(tile);
      const meshes = content.meshes.map(({ mesh }) => mesh);
      size.triangles += weight * countTriangles(meshes);
      for (const mesh of meshes) size.bytes += weight * bytesOfMesh(mesh);
      for (const { count } of content.instances) size.things += weight * count;
    }
    // The rest can only add to what is already too much.
    const more = probes / (probe + 1);
    if (size.things > LIMITS.instances || size.triangles > LIMITS.triangles)
      return { triangles: more * size.triangles, bytes: more * size.bytes, things: more * size.things };
    yield (probe + 1) / probes;
  }
  return size;
}
