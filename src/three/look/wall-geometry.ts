import { type Box3, BufferGeometry, Float32BufferAttribute, type Mesh, Vector3 } from 'three/webgpu';

/** Each side's place in a Box, the axis that it faces along, and which way. */
export const SIDES = [
  { edge: 0, axis: 0, sign: -1 },
  { edge: 1, axis: 2, sign: -1 },
  { edge: 2, axis: 0, sign: 1 },
  { edge: 3, axis: 2, sign: 1 },
] as const;

export type Side = (typeof SIDES)[number];

/** The highest vertices along one side of a piece of ground, from left to right as seen from outside. */
function rimOf(geometry: BufferGeometry, { axis, sign }: Side): Vector3[] {
  const { min, max } = geometry.boundingBox as Box3;
  const edge = (sign < 0 ? min : max).getComponent(axis);
  const positions = geometry.getAttribute('position');
  const rim = new Map<number, Vector3>();
  for (let vertex = 0; vertex < positions.count; vertex++) {
    if (Math.abs(positions.getComponent(vertex, axis) - edge) > 1e-6 * (max.x - min.x)) continue;
    const point = new Vector3().fromBufferAttribute(positions, vertex);
    const along = axis === 0 ? -sign * point.z : sign * point.x;
    if (point.y > (rim.get(along)?.y ?? -Infinity)) rim.set(along, point);
  }
  return [...rim].sort(([a], [b]) => a - b).map(([, point]) => point);
}

/** Walls under sides of a piece of ground, about its corner. `rim` is the ground's height, and 1 at the top or 0 at the foot. */
export function wallGeometry(ground: BufferGeometry, sides: Side[]): BufferGeometry {
  const [positions, normals, rims, indices]: number[][] = [[], [], [], []];
  const { min } = ground.boundingBox as Box3;
  for (const side of sides) {
    const normal = new Vector3().setComponent(side.axis, side.sign).toArray();
    rimOf(ground, side).forEach(({ x, y, z }, index) => {
      const top = positions.length / 3;
      if (index > 0) indices.push(top - 2, top - 1, top, top, top - 1, top + 1);
      positions.push(x - min.x, 0, z - min.z, x - min.x, 0, z - min.z);
      normals.push(...normal, ...normal);
      rims.push(y, 1, y, 0);
    });
  }
  return new BufferGeometry()
    .setIndex(indices)
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('normal', new Float32BufferAttribute(normals, 3))
    .setAttribute('rim', new Float32BufferAttribute(rims, 2));
}

/** The highest and the mean height of the ground along the tops of walls. */
export function measureRim(walls: Iterable<Mesh>): { highest: number; mean: number } {
  let highest = -Infinity;
  let sum = 0;
  let count = 0;
  for (const { geometry } of walls) {
    const rim = geometry.getAttribute('rim');
    for (let top = 0; top < rim.count; top += 2) {
      highest = Math.max(highest, rim.getX(top));
      sum += rim.getX(top);
      count++;
    }
  }
  return count > 0 ? { highest, mean: sum / count } : { highest: Infinity, mean: 0 };
}
