// A slow oracle for the mesher, and readers that cut quads and meshes back into the faces of single blocks.

export const STEPS = [
  [1, 0, 0],
  [-1, 0, 0],
  [0, 1, 0],
  [0, -1, 0],
  [0, 0, 1],
  [0, 0, -1],
];
const AXES = [
  [2, 1],
  [0, 2],
  [0, 1],
];

export function codeAt({ size, cells }, [x, y, z]) {
  const inside = x >= 0 && y >= 0 && z >= 0 && x < size[0] && y < size[1] && z < size[2];
  return inside ? cells[x + size[0] * (y + size[1] * z)] : 0;
}

function isOpaque(block) {
  return Boolean(block) && !block.model && !(block.transparent ?? (block.opacity ?? 1) < 1);
}

function shadeOf(volume, front, face) {
  const [along, across] = AXES[face >> 1];
  const blocked = (u, v) => {
    const cell = front.with(along, front[along] + u).with(across, front[across] + v);
    return Number(isOpaque(volume.blocks[codeAt(volume, cell) - 1]));
  };
  return [
    [-1, -1],
    [1, -1],
    [-1, 1],
    [1, 1],
  ].map(([u, v]) => (blocked(u, 0) && blocked(0, v) ? 3 : blocked(u, 0) + blocked(0, v) + blocked(u, v)));
}

/** Each face that shows, with its cell counted from the first inside the margin. */
export function bruteFaces(volume, { margin = 0, occlusion = false } = {}) {
  const faces = [];
  for (let z = margin; z < volume.size[2] - margin; z++) {
    for (let y = margin; y < volume.size[1] - margin; y++) {
      for (let x = margin; x < volume.size[0] - margin; x++) {
        const code = codeAt(volume, [x, y, z]);
        const block = volume.blocks[code - 1];
        if (!block || block.model) continue;
        for (const [face, step] of STEPS.entries()) {
          const front = [x + step[0], y + step[1], z + step[2]];
          const beyond = codeAt(volume, front);
          if (beyond === code || isOpaque(volume.blocks[beyond - 1])) continue;
          const shade = occlusion && (block.opacity ?? 1) === 1 ? shadeOf(volume, front, face) : [0, 0, 0, 0];
          faces.push({ cell: [x - margin, y - margin, z - margin], face, code, shade });
        }
      }
    }
  }
  return faces;
}

export function facesOfQuads(quads) {
  const faces = [];
  for (let at = 0; at < quads.length; at += 8) {
    const [x, y, z, face, width, height, code, bits] = quads.subarray(at, at + 8);
    const [along, across] = AXES[face >> 1];
    const shade = [0, 2, 4, 6].map((shift) => (bits >> shift) & 3);
    for (let v = 0; v < height; v++) {
      for (let u = 0; u < width; u++) {
        const cell = [x, y, z];
        cell[along] += u;
        cell[across] += v;
        faces.push({ cell, face, code, shade });
      }
    }
  }
  return faces;
}

/** From the triangles alone: each covers the block faces that have a point, a little off their middle, inside it. */
export function facesOfMesh({ origin, positions, indices, attributes, groups }, voxelSize = 1) {
  const faces = [];
  for (const { start, count, material } of groups) {
    for (let at = start; at < start + count; at += 3) {
      const vertices = [...indices.subarray(at, at + 3)];
      const [a, b, c] = vertices.map((vertex) =>
        origin.map((from, axis) => Math.round((from + positions[3 * vertex + axis]) / voxelSize)),
      );
      const out = [0, 1, 2].find((axis) => a[axis] === b[axis] && a[axis] === c[axis]);
      const [u, v] = [(out + 1) % 3, (out + 2) % 3];
      const area = (p, q, pu, pv) => (q[u] - p[u]) * (pv - (p[v] - a[v])) - (q[v] - p[v]) * (pu - (p[u] - a[u]));
      const whole = area(a, b, c[u] - a[u], c[v] - a[v]);
      for (let i = Math.min(a[u], b[u], c[u]); i < Math.max(a[u], b[u], c[u]); i++) {
        for (let j = Math.min(a[v], b[v], c[v]); j < Math.max(a[v], b[v], c[v]); j++) {
          const point = [i - a[u] + 0.50031, j - a[v] + 0.500007];
          const weights = [area(b, c, ...point), area(c, a, ...point), area(a, b, ...point)].map(
            (part) => part / whole,
          );
          if (weights.some((weight) => weight < 0)) continue;
          const read = ({ size, values }) =>
            Array.from({ length: size }, (_, part) =>
              vertices.reduce((sum, vertex, corner) => sum + weights[corner] * values[size * vertex + part], 0),
            );
          const cell = a
            .with(u, i)
            .with(v, j)
            .with(out, a[out] - Number(whole > 0));
          const value = (name) => read(attributes[name]);
          faces.push({ cell, face: 2 * out + Number(whole < 0), material, value });
        }
      }
    }
  }
  return faces;
}

/** Sorted text, so that a face that is drawn twice shows as a difference. */
export function listed(faces, ...parts) {
  return faces
    .map((face) => ['cell', 'face', ...parts].map((part) => face[part]).join(' '))
    .sort()
    .join('\n');
}
