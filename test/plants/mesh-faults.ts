import { Triangle, Vector3 } from 'three';

export const vectorAt = (values, row) => new Vector3().fromArray(values, 3 * row);

export function trianglesOf({ positions, indices }) {
  const corner = (at) => vectorAt(positions, indices[at]);
  return Array.from(
    { length: indices.length / 3 },
    (_, face) => new Triangle(corner(3 * face), corner(3 * face + 1), corner(3 * face + 2)),
  );
}

/** What would make a plant's mesh invalid glTF. */
export function meshFaults({ positions, indices, attributes, groups }) {
  const count = positions.length / 3;
  const normals = attributes.NORMAL.values;
  const checks = {
    'no triangles': indices.length > 0,
    'a position is not finite': positions.every(Number.isFinite),
    'an index names no vertex': indices.every((index) => index < count),
    'the group misses indices': groups[0].count === indices.length,
    'an attribute has the wrong length': Object.values(attributes).every((a) => a.values.length === a.size * count),
    'a normal is not of unit length': normals.every(
      (x, at) => at % 3 > 0 || Math.abs(Math.hypot(x, normals[at + 1], normals[at + 2]) - 1) < 1e-4,
    ),
  };
  return Object.keys(checks).filter((fault) => !checks[fault]);
}
