// Drives the kernel through a volume, a slab at a time, and gathers what it writes.

import { binaryExponent, powerOfTwo } from '../math/exponential.js';
import { refuse } from '../mesh/check-options.js';
import { checkLimit } from '../values/limits.js';
import { indexArray, type Mesh } from '../values/mesh.js';
import type { Axis, Lattice } from '../values/samples.js';
import { startKernel } from '../values/start-kernel.js';
import { caseTable } from './cases.js';
import { instantiate } from './kernel.wasm.js';

export type Lattice3 = Required<Lattice>;
export type Values = Float32Array | Float64Array;

/** What kernel.as.ts exports. */
interface Kernel extends Record<'CASES' | 'SETTINGS', WebAssembly.Global> {
  memory: WebAssembly.Memory;
  layOut(columns: number, rows: number): number;
  axisAt(axis: number): number;
  slabAt(z: number): number;
  packSigns(z: number): number;
  addVertices(z: number, axis: number, first: number, slabZ: number, depth: number, out: number): number;
  addTriangles(z: number, out: number): number;
}

const PAGE_BYTES = 65536;
/** WebAssembly memory never shrinks, so an instance that has grown past this is let go. */
const MOST_KEPT_BYTES = 64 << 20;
/** A cell is two to this power of quanta wide, or up to twice that. So 512 cells are exact in f32. */
const QUANTUM_BITS = 14;

let kept: Kernel | undefined;
let cases: Uint8Array | undefined;

function loadKernel(): Kernel {
  if (kept) return kept;
  kept = startKernel('Marching cubes', () => instantiate<Kernel>());
  cases ??= caseTable();
  new Uint8Array(kept.memory.buffer).set(cases, kept.CASES.value);
  return kept;
}

/** The kernel's memory, grown if need be to hold so many bytes. */
function reserve({ memory }: Kernel, bytes: number): Float32Array {
  const lacking = bytes - memory.buffer.byteLength;
  if (lacking > 0) memory.grow(Math.ceil((lacking + bytes / 8) / PAGE_BYTES));
  if (memory.buffer.byteLength > MOST_KEPT_BYTES) kept = undefined;
  return new Float32Array(memory.buffer);
}

/** Every chunk snaps a global position to the same multiple of a power of two. The apron comes first. */
function snap({ start, count, step }: Axis): { origin: number; quantum: number; positions: Float32Array } {
  const quantum = powerOfTwo(binaryExponent(step) - QUANTUM_BITS);
  const snapped = (index: number): number => Math.round(((start + index) * step) / quantum) * quantum + 0;
  const origin = snapped(0);
  const positions = new Float32Array(count + 2);
  for (let index = 0; index <= count; index++) positions[index + 1] = snapped(index) - origin;
  return { origin, quantum, positions };
}

export function surfaceMesh(
  origin: Mesh['origin'],
  positions: Float32Array,
  normals: Float32Array,
  indices: Mesh['indices'],
): Mesh {
  const groups = [{ start: 0, count: indices.length }];
  return { origin, positions, indices, attributes: { NORMAL: { size: 3, values: normals } }, groups };
}

function checkFinite(slab: Values, lattice: Lattice3, z: number): void {
  const place = slab.findIndex((value) => !Number.isFinite(Math.fround(value)));
  if (place < 0) return;
  const width = lattice.x.count + 2;
  const at = ({ start, step }: Axis, index: number): number => (start + index - 1) * step;
  const position = [at(lattice.x, place % width), at(lattice.y, Math.floor(place / width)), at(lattice.z, z)];
  refuse(`The value at [${position.join(', ')}]`, slab[place], 'a finite number that fits in 32 bits');
}

/**
 * The surface in a lattice, whose values come with an apron of one sample. An axis may have a single sample: there are
 * then vertices, but no triangles.
 */
export function march(lattice: Lattice3, values: Values, level: number): Mesh {
  const kernel = loadKernel();
  const axes = [lattice.x, lattice.y, lattice.z];
  const snapped = axes.map(snap);
  const slab = (lattice.x.count + 2) * (lattice.y.count + 2);
  const layers = lattice.z.count;
  // Three vertices and five triangles for each sample, and the room that whole vectors need.
  const layerBytes = (3 * 24 + 5 * 12) * slab + 512;
  let out = kernel.layOut(lattice.x.count + 2, lattice.y.count + 2);
  let floats = reserve(kernel, out + layerBytes);
  const finest = Math.min(...axes.map(({ step }) => step));
  const settings = [level, ...axes.map(({ step }) => finest / step), ...snapped.map(({ quantum }) => quantum)];
  floats.set(settings, kernel.SETTINGS.value / 4);
  for (const axis of [0, 1]) floats.set(snapped[axis].positions, kernel.axisAt(axis) / 4);

  const load = (z: number): void => {
    const part = values.subarray(z * slab, (z + 1) * slab);
    floats.set(part, kernel.slabAt(z) / 4);
    if (!kernel.packSigns(z)) checkFinite(part, lattice, z);
  };
  // The first word and the count of each run of output.
  const vertexRuns: number[] = [];
  const indexRuns: number[] = [];
  let vertices = 0;
  let indexCount = 0;
  const addVertices = (z: number, axis: number): void => {
    const alongZ = snapped[2].positions;
    const count = kernel.addVertices(z, axis, vertices, alongZ[z], alongZ[z + 1] - alongZ[z], out);
    if (count === 0) return;
    vertexRuns.push(out / 4, count);
    vertices += count;
    out += 24 * count + 36;
  };

  for (let z = 0; z < 3; z++) load(z);
  for (let z = 1; z <= layers; z++) {
    if (out + layerBytes > floats.byteLength) floats = reserve(kernel, out + layerBytes);
    addVertices(z, 0);
    addVertices(z, 1);
    const count = z > 1 ? kernel.addTriangles(z - 1, out) : 0;
    if (count > 0) indexRuns.push(out / 4, count);
    indexCount += count;
    out += 4 * count;
    checkLimit('triangles', indexCount / 3, 'triangles in one mesh', 'Use larger cells, or chunks.');
    if (z === layers) break;
    load(z + 2);
    addVertices(z, 2);
  }

  const positions = new Float32Array(3 * vertices);
  const normals = new Float32Array(3 * vertices);
  for (let run = 0, done = 0; run < vertexRuns.length; run += 2) {
    const first = vertexRuns[run];
    const length = 3 * vertexRuns[run + 1];
    positions.set(floats.subarray(first, first + length), done);
    normals.set(floats.subarray(first + length + 9, first + 2 * length + 9), done);
    done += length;
  }
  const indices = indexArray(vertices, indexCount);
  const words = new Uint32Array(floats.buffer);
  for (let run = 0, done = 0; run < indexRuns.length; run += 2) {
    indices.set(words.subarray(indexRuns[run], indexRuns[run] + indexRuns[run + 1]), done);
    done += indexRuns[run + 1];
  }
  return surfaceMesh([snapped[0].origin, snapped[1].origin, snapped[2].origin], positions, normals, indices);
}
