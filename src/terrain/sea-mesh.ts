import { hexColor } from '../math/color.js';
import type { Material, Mesh } from '../values/mesh.js';

export function waterMaterial(): Material {
  return {
    name: 'water',
    alphaMode: 'BLEND',
    pbrMetallicRoughness: { baseColorFactor: [...hexColor('#2f7f9b'), 0.82], metallicFactor: 0, roughnessFactor: 0.15 },
  };
}

/** The first and last corner, as vertex indices of the ground, of rectangles that cover every cell that touches water. */
function wetRectangles(ground: Mesh, columns: number, level: number): [first: number, last: number][] {
  const rows = ground.positions.length / 3 / columns;
  const wet = (vertex: number): boolean => ground.positions[3 * vertex + 1] <= level;
  const wetCell = (corner: number): boolean =>
    wet(corner) || wet(corner + 1) || wet(corner + columns) || wet(corner + columns + 1);
  const rectangles: [number, number][] = [];
  // A run of cells that repeats the run above it lengthens that rectangle, so open sea is one quad.
  let above = new Map<number, [number, number]>();
  for (let row = 0; row < rows - 1; row++) {
    const current = new Map<number, [number, number]>();
    for (let column = 0; column < columns - 1; column++) {
      const start = column;
      while (column < columns - 1 && wetCell(row * columns + column)) column++;
      if (column === start) continue;
      const run = start * columns + column;
      const rectangle = above.get(run) ?? [row * columns + start, 0];
      if (!above.has(run)) rectangles.push(rectangle);
      rectangle[1] = (row + 1) * columns + column;
      current.set(run, rectangle);
    }
    above = current;
  }
  return rectangles;
}

/** A level surface over the cells of a ground tile that reach down to `seaLevel`; undefined if none does. */
export function seaMesh(ground: Mesh, columns: number, seaLevel: number): Mesh | undefined {
  const rectangles = wetRectangles(ground, columns, Math.fround(seaLevel));
  if (rectangles.length === 0) return undefined;
  const positions = new Float32Array(12 * rectangles.length);
  const indices = new Uint32Array(6 * rectangles.length);
  rectangles.forEach(([first, last], quad) => {
    const [minX, , minZ] = ground.positions.subarray(3 * first);
    const [maxX, , maxZ] = ground.positions.subarray(3 * last);
    positions.set([minX, 0, minZ, maxX, 0, minZ, minX, 0, maxZ, maxX, 0, maxZ], 12 * quad);
    indices.set(
      [0, 2, 1, 1, 2, 3].map((corner) => 4 * quad + corner),
      6 * quad,
    );
  });
  return {
    origin: [ground.origin[0], seaLevel, ground.origin[2]],
    positions,
    indices,
    attributes: { NORMAL: { size: 3, values: positions.map((_, at) => (at % 3 === 1 ? 1 : 0)) } },
    groups: [{ start: 0, count: indices.length, material: waterMaterial() }],
  };
}
