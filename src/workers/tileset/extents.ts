import { uniteExtents } from '../../values/extents.js';
import { type Extent, extentOf, type Mesh } from '../../values/mesh.js';
import { type Content, type Instances, TRANSFORM_STRIDE } from '../../values/things.js';

const POINT: Extent = { min: [0, 0, 0], max: [0, 0, 0] };
const levelExtents = /* @__PURE__ */ new WeakMap<readonly Mesh[], Extent>();

/** A coarser level, or a collider, may reach past its asset's own extent. */
function extentOfLevel(level: readonly Mesh[]): Extent {
  const extent = levelExtents.get(level) ?? uniteExtents([extentOf(level)]) ?? POINT;
  levelExtents.set(level, extent);
  return extent;
}

function extentOfBatch({ asset, count, transforms: t }: Instances): Extent {
  const own = asset ? extentOfLevel(asset.levels[0] ?? []) : POINT;
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (let at = 0; at < count * TRANSFORM_STRIDE; at += TRANSFORM_STRIDE) {
    const [x, y, z, w] = [t[at + 3], t[at + 4], t[at + 5], t[at + 6]];
    // biome-ignore format: a matrix
    const turn = [
      1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w),
      2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w),
      2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y),
    ];
    for (let axis = 0; axis < 3; axis++) {
      let low = t[at + axis];
      let high = low;
      for (let from = 0; from < 3; from++) {
        const factor = turn[3 * axis + from] * t[at + 7 + from];
        low += Math.min(factor * own.min[from], factor * own.max[from]);
        high += Math.max(factor * own.min[from], factor * own.max[from]);
      }
      min[axis] = Math.min(min[axis], low);
      max[axis] = Math.max(max[axis], high);
    }
  }
  return { min, max };
}

/** A box around every vertex and marker; undefined if there are none. */
export function extentOfContent({ meshes, instances }: Content): Extent | undefined {
  return uniteExtents([extentOf(meshes.map(({ mesh }) => mesh)), ...instances.map(extentOfBatch)]);
}
