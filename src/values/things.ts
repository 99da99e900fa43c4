import type { Asset } from './asset.js';
import type { Vec3 } from './box.js';
import { formatId, ID_STRIDE, type Ids, partsOfId } from './ids.js';
import type { Mesh } from './mesh.js';

/** Numbers per transform: a translation, a unit quaternion (x, y, z, w) and a scale. */
export const TRANSFORM_STRIDE = 10;

/** What an attribute of a thing may be. */
export type AttributeValue = number | string | boolean;

/** What things of one batch have in common. */
export interface ThingLabel {
  /** `ground`, `water`, `plant`, `prop`, `solid`, `marker`, or any that a user defines. */
  readonly role: string;
  /** The node that placed it. */
  readonly node: string;
  /** The id of the thing that it belongs to. */
  readonly parent?: string;
  readonly tags: readonly string[];
  readonly attributes: Readonly<Record<string, AttributeValue>>;
  /** Set if it is lifted on purpose, or follows a path, so that `check` does not ask it to rest on the ground. */
  readonly held?: boolean;
  /** Set if it is one of a grid's modules, which may meet and carry one another. */
  readonly modular?: boolean;
  /** Set if bodies pass through it, so that it gets no collider. */
  readonly passable?: boolean;
  /** Set if it was allowed to stand in water. */
  readonly underwater?: boolean;
}

/** Many things that share an asset. Plain data. */
export interface Instances extends ThingLabel {
  /** Absent for markers, which have no mesh. */
  readonly asset?: Asset;
  readonly count: number;
  readonly ids: Ids;
  /** `TRANSFORM_STRIDE` numbers per thing, in world space. */
  readonly transforms: Float64Array;
  /** One value per thing under each name, such as a wind phase. */
  readonly floats: Readonly<Record<string, Float32Array>>;
}

/** One thing with a mesh of its own, such as a piece of ground. Plain data. */
export interface MeshThing extends ThingLabel {
  readonly id: string;
  readonly mesh: Mesh;
  /** For a building: degrees about Y from +Z to its front. Its mesh lies as it does in the world, whatever this is. */
  readonly yaw?: number;
  /** Of a model that it is made from. */
  readonly copyright?: string;
  /** @internal What it collides with, if that was asked for and is not its mesh. */
  readonly collider?: Mesh;
}

/** Everything in one part of a world. */
export interface Content {
  readonly meshes: readonly MeshThing[];
  readonly instances: readonly Instances[];
}

/** One row of an `Instances` table, whose attributes include its floats, or one feature of a plan. */
export interface Thing extends ThingLabel {
  readonly id: string;
  readonly asset?: Asset;
  readonly position: Vec3;
  readonly rotation: readonly [x: number, y: number, z: number, w: number];
  readonly scale: Vec3;
  /** For a road, a river or a brick building: x, y, z along its middle, or around it with the first point repeated. */
  readonly points?: Float64Array;
  /** For a line: its full width at each point. */
  readonly widths?: Float64Array;
}

export function thingAt({ count: _, ids, transforms, floats, attributes, ...shared }: Instances, row: number): Thing {
  const [x, y, z, qx, qy, qz, qw, sx, sy, sz] = transforms.subarray(row * TRANSFORM_STRIDE);
  const own = Object.entries(floats).map(([name, values]) => [name, values[row]]);
  return {
    ...shared,
    id: formatId(ids, row),
    position: [x, y, z],
    rotation: [qx, qy, qz, qw],
    scale: [sx, sy, sz],
    attributes: { ...attributes, ...Object.fromEntries(own) },
  };
}

/** The rows of the tables, one object each. For a look at a few; loop over the columns for many. */
export function listThings(batches: readonly Instances[]): Thing[] {
  return batches.flatMap((batch) => Array.from({ length: batch.count }, (_, row) => thingAt(batch, row)));
}

/** A function that gives the row of a table that has this id, or -1. */
export function rowFinder(id: string): (batch: Instances) => number {
  const [x, z, slot] = partsOfId(id) ?? [];
  const wanted = id.slice(0, -`/${x},${z}/${slot}`.length);
  return ({ ids: { prefix, parts }, count }) => {
    for (let row = 0, at = 0; row < count && prefix === wanted; row++, at += ID_STRIDE)
      if (parts[at] === x && parts[at + 1] === z && parts[at + 2] === slot) return row;
    return -1;
  };
}

export function thingWithId(batches: Iterable<Instances>, id: string): Thing | undefined {
  const rowIn = rowFinder(id);
  for (const batch of batches) if (rowIn(batch) >= 0) return thingAt(batch, rowIn(batch));
  return undefined;
}

export function filterInstances(batch: Instances, keep: (row: number) => boolean): Instances {
  const { transforms, ids } = batch;
  const rows: number[] = [];
  for (let row = 0; row < batch.count; row++) if (keep(row)) rows.push(row);
  if (rows.length === batch.count) return batch;
  const pick = (column: Float64Array, stride: number): Float64Array => {
    const picked = new Float64Array(rows.length * stride);
    for (let at = 0; at < picked.length; at++)
      picked[at] = column[rows[Math.floor(at / stride)] * stride + (at % stride)];
    return picked;
  };
  const floats = Object.entries(batch.floats).map(([name, values]) => [
    name,
    Float32Array.from(rows, (row) => values[row]),
  ]);
  return {
    ...batch,
    count: rows.length,
    ids: { ...ids, parts: pick(ids.parts, ID_STRIDE) },
    transforms: pick(transforms, TRANSFORM_STRIDE),
    floats: Object.fromEntries(floats),
  };
}

/** The content with each model at this level of detail, or else at its coarsest. */
export function atLevel({ meshes, instances }: Content, lod: number): Content {
  const from = (asset: Asset): Asset => ({
    ...asset,
    levels: asset.levels.slice(Math.min(lod, asset.levels.length - 1)),
  });
  return { meshes, instances: instances.map((batch) => ({ ...batch, asset: batch.asset && from(batch.asset) })) };
}
