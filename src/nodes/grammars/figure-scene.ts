// A drawing as a scene of many small things, which its instances and its skeleton both are.

import type { NodeContext } from '../../graph/define-node.js';
import { meshSurface } from '../../mesh/mesh-surface.js';
import type { Drawing } from '../../plants/lsystem/drawing.js';
import { drawingMesh } from '../../plants/lsystem/drawing-mesh.js';
import type { Asset } from '../../values/asset.js';
import { type Box, boxArea, boxOwns, intersectBoxes, padBox, type Vec2, type Vec3 } from '../../values/box.js';
import { createPoints } from '../../values/features.js';
import type { Keyed } from '../../values/field.js';
import { ID_STRIDE } from '../../values/ids.js';
import type { Layer, Scene } from '../../values/land.js';
import { extentOf } from '../../values/mesh.js';
import { type Instances, TRANSFORM_STRIDE } from '../../values/things.js';
import { lazy } from '../../values/value.js';
import { cross, unit } from '../../values/vectors.js';

export interface Figure extends Keyed {
  context: NodeContext;
  drawing(): Drawing;
}

/** One thing of a figure. */
export interface Part {
  /** Its node's or its leaf's row in the skeleton. */
  row: number;
  asset?: Asset;
  position: Vec3;
  /** Where its own +Y points. */
  up: Vec3;
  /** Where its own +Z points. Default: any way square to `up`. */
  front?: Vec3;
  scale: Vec3;
  floats: Record<string, number>;
}

/** The first number of an id, so that the things of one figure differ. */
export const PART_KINDS = { branch: 1, leaf: 2, joint: 3 } as const;

function rotationOf({ up: y, front }: Part): number[] {
  const z = front ?? unit(cross(Math.abs(y[0]) < 0.9 ? [1, 0, 0] : [0, -1, 0], y));
  const x = cross(y, z);
  // Each row is the quaternion times four times one of its parts. The one with the largest part is well conditioned.
  const rows = [
    [1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]],
    [x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
    [z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]],
    [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]],
  ];
  const row = rows[rows.reduce((best, each, at) => (each[at] > rows[best][best] ? at : best), 0)];
  const length = Math.sqrt(row.reduce((sum, part) => sum + part * part, 0));
  return row.map((part) => part / length);
}

function batchOf(context: NodeContext, role: keyof typeof PART_KINDS, parts: readonly Part[]): Instances {
  const ids = new Float64Array(ID_STRIDE * parts.length);
  const transforms = new Float64Array(TRANSFORM_STRIDE * parts.length);
  parts.forEach((part, at) => {
    ids.set([PART_KINDS[role], 0, part.row], ID_STRIDE * at);
    transforms.set([...part.position, ...rotationOf(part), ...part.scale], TRANSFORM_STRIDE * at);
  });
  const floats = Object.keys(parts[0].floats).map((name) => [
    name,
    Float32Array.from(parts, (part) => part.floats[name]),
  ]);
  return {
    role,
    node: context.name,
    tags: [],
    attributes: {},
    held: true,
    asset: parts[0].asset,
    count: parts.length,
    ids: { prefix: context.salt, parts: ids },
    transforms,
    floats: Object.fromEntries(floats),
  };
}

/** The parts claim no ground: what is put on the scene lands on the plant's own surface. */
function layerOf(context: NodeContext, role: keyof typeof PART_KINDS, list: () => Part[], bounds: () => Box): Layer {
  const byAsset = lazy(() => {
    const groups = new Map<Asset | undefined, Part[]>();
    for (const part of list()) groups.get(part.asset)?.push(part) ?? groups.set(part.asset, [part]);
    return [...groups.values()];
  });
  const palette = lazy(() => ({
    assets: byAsset().map(([{ asset }]) => asset as Asset),
    maxScales: byAsset().map((parts) => parts.reduce((most, { scale }) => Math.max(most, ...scale), 0)),
  }));
  const layer: Layer = {
    node: context.name,
    salt: context.salt,
    role,
    palette: role === 'joint' ? undefined : palette,
    candidates: (box) => {
      const shared = intersectBoxes(box, bounds());
      return shared
        ? (byAsset().reduce((sum, parts) => sum + parts.length, 0) * boxArea(shared)) / boxArea(bounds())
        : 0;
    },
    claimReach: () => 0,
    claims: () => createPoints({ x: new Float64Array(0), z: new Float64Array(0) }, context.salt),
    things: (box) =>
      byAsset()
        .map((parts) => parts.filter(({ position }) => boxOwns(box, position[0], position[2])))
        .flatMap((parts) => (parts.length > 0 ? [batchOf(context, role, parts)] : [])),
    thinned: () => layer,
  };
  return layer;
}

export function figureScene(
  { context, key, drawing }: Figure,
  parts: Partial<Record<keyof typeof PART_KINDS, () => Part[]>>,
  base?: () => Asset | undefined,
): Scene {
  const mesh = lazy(() => drawingMesh(drawing(), { sides: 4, tips: 'capped' }));
  const surface = lazy(() => meshSurface([mesh()]));
  const extent = lazy(() => extentOf([mesh(), { ...mesh(), positions: drawing().skeleton.positions }]));
  const bounds = lazy((): Box => {
    const { min, max } = extent();
    // Boxes are half-open, and a flat figure seen from above has no area.
    return padBox([min[0], min[2], max[0], max[2]], 0.001);
  });
  const roles = Object.keys(parts) as (keyof typeof PART_KINDS)[];
  return {
    kind: 'scene',
    key,
    salt: context.salt,
    label: { role: 'leaf', node: context.name, tags: [], attributes: {} },
    // Getters, so that nothing is grown for an output that nobody uses.
    get base() {
      return base?.();
    },
    get bounds() {
      return bounds();
    },
    get range(): Vec2 {
      return [extent().min[1], extent().max[1]];
    },
    surface: { probe: (positions) => surface().probe(positions), gapUnder: (outline) => surface().gapUnder(outline) },
    layers: roles.map((role) => layerOf(context, role, parts[role] as () => Part[], bounds)),
  };
}
