// Water is meshed on the ground's own triangles: those with a corner in it. So it is one sheet, which cannot overlap
// itself, and each corner on its rim is a ground sample that stands above it.

import { hypot } from '../math/scalar.js';
import type { Ground } from '../values/land.js';
import type { Material, Mesh } from '../values/mesh.js';
import type { Lattice } from '../values/samples.js';
import { eachNearWater } from './beds.js';
import { NO_LAKE } from './lakes.js';
import type { WaterIndex } from './water-index.js';
import { TUCK } from './waters.js';

/** Metres a second: on the level, and what is added times the root of the grade. */
const LEAST_SPEED = 0.3;
const SPEED_BY_GRADE = 4;

/** Metres. Water this near the sea's level is left to the sea's own mesh. */
const COINCIDENT = 5e-4;

/** The water at the samples of a lattice. */
interface Sheet {
  readonly lattice: Lattice;
  readonly levels: Float64Array;
  readonly depths: Float64Array;
  /** Whether a sample lies between the banks. */
  readonly open: Uint8Array;
  readonly lakes: Int32Array;
  /** The flow's x and z, and the grade. */
  readonly flows: Float32Array;
}

export interface WaterMeshOptions {
  lattice: Lattice;
  /** As all works have left it. */
  ground: Ground;
  seaLevel: number;
  material: Material;
}

function sampleSheet(index: WaterIndex, { lattice, ground }: WaterMeshOptions): Sheet | undefined {
  const count = lattice.x.count * lattice.z.count;
  const levels = new Float64Array(count);
  const open = new Uint8Array(count);
  const lakes = new Int32Array(count);
  const flows = new Float32Array(3 * count);
  eachNearWater(index, lattice, 1.5 * index.diagonal, (sample) => {
    levels[sample] = index.level;
    open[sample] = index.edge < 0 ? 1 : 0;
    lakes[sample] = index.lake;
    flows[3 * sample] = index.flowX;
    flows[3 * sample + 1] = index.flowZ;
    flows[3 * sample + 2] = index.grade;
  });
  if (!open.includes(1)) return undefined;
  const depths = ground.heights(lattice);
  for (let sample = 0; sample < count; sample++) {
    // Where a later road has cut the bank away, the water's edge follows it down.
    if (!open[sample] && depths[sample] < levels[sample] + TUCK / 2) levels[sample] = depths[sample] - TUCK;
    depths[sample] = levels[sample] - depths[sample];
  }
  return { lattice, levels, depths, open, lakes, flows };
}

function toMesh({ lattice: { x, z }, levels, depths, flows }: Sheet, corners: number[], material: Material): Mesh {
  const samples = [...new Set(corners)];
  const vertexOf = new Uint16Array(levels.length);
  const positions = new Float32Array(3 * samples.length);
  const normals = new Float32Array(3 * samples.length);
  const velocities = new Float32Array(2 * samples.length);
  for (const [vertex, sample] of samples.entries()) {
    vertexOf[sample] = vertex;
    const grade = Math.max(flows[3 * sample + 2], 0);
    const length = hypot(flows[3 * sample] * grade, 1, flows[3 * sample + 1] * grade);
    positions[3 * vertex] = (sample % x.count) * x.step;
    positions[3 * vertex + 1] = levels[sample];
    positions[3 * vertex + 2] = Math.floor(sample / x.count) * z.step;
    normals[3 * vertex + 1] = 1 / length;
    for (let axis = 0; axis < 2; axis++) {
      normals[3 * vertex + 2 * axis] = (flows[3 * sample + axis] * grade) / length + 0;
      velocities[2 * vertex + axis] = flows[3 * sample + axis] * (LEAST_SPEED + SPEED_BY_GRADE * Math.sqrt(grade)) + 0;
    }
  }
  return {
    origin: [x.start * x.step, 0, z.start * z.step],
    positions,
    indices: Uint16Array.from(corners, (sample) => vertexOf[sample]),
    attributes: {
      NORMAL: { size: 3, values: normals },
      _DEPTH: { size: 1, values: Float32Array.from(samples, (sample) => depths[sample]) },
      _FLOW: { size: 2, values: velocities },
    },
    groups: [{ start: 0, count: corners.length, material }],
  };
}

/** The water over the cells of a small lattice: a mesh for each lake, and one under `NO_LAKE` for running water. */
export function waterMeshes(index: WaterIndex, options: WaterMeshOptions): [lake: number, mesh: Mesh][] {
  const sheet = sampleSheet(index, options);
  if (!sheet) return [];
  const { open, levels, lakes } = sheet;
  const cornersByLake = new Map<number, number[]>();
  const offer = (a: number, b: number, c: number): void => {
    if (!(open[a] || open[b] || open[c]) || Math.max(levels[a], levels[b], levels[c]) < options.seaLevel + COINCIDENT)
      return;
    const lake = lakes[a] === lakes[b] && lakes[a] === lakes[c] ? lakes[a] : NO_LAKE;
    if (!cornersByLake.get(lake)?.push(a, b, c)) cornersByLake.set(lake, [a, b, c]);
  };
  const columns = sheet.lattice.x.count;
  for (let corner = 0; corner < open.length - columns; corner++) {
    if (corner % columns === columns - 1) continue;
    offer(corner, corner + columns, corner + 1);
    offer(corner + 1, corner + columns, corner + columns + 1);
  }
  return [...cornersByLake].map(([lake, corners]) => [lake, toMesh(sheet, corners, options.material)]);
}
