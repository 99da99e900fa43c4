// Drives the kernel that makes the vertices of clumps: their leaves, and their solid cores.

import { startKernel } from '../../../values/start-kernel.js';
import type { PlantSurface, Vertices } from '../../plant-surface.js';
import { LEAST_FLUTTER, type Palette } from '../canopy.js';
import type { Clump, Clumps } from '../clumps.js';
import { instantiate } from './kernel.wasm.js';

export interface Coat {
  /** Up to `count` leaves take those of `tries` places that are not hidden. */
  count: number;
  tries: number;
  seed: number;
  length: number;
  /** How strongly leaves point down. */
  hang: number;
  /** The least and greatest distance from the clump's centre, in radii. */
  depths: readonly [number, number];
}

/** Columns of places on a clump, and of the way out of the clump at each. */
export type Spots = Record<'x' | 'y' | 'z' | 'outX' | 'outY' | 'outZ', Float64Array>;

type Input = 'CROWN' | 'CLUMP' | 'PALETTE' | 'X' | 'Y' | 'Z' | 'OUT_X' | 'OUT_Y' | 'OUT_Z';
type Output = 'CLEARANCE' | 'POSITIONS' | 'NORMALS' | 'COLORS' | 'WIND' | 'INDICES';

/** What kernel.as.ts exports. */
interface Exports extends Record<'BATCH' | Input | Output, WebAssembly.Global> {
  memory: WebAssembly.Memory;
  findSpots(first: number, count: number, tries: number, seed: number, inner: number, outer: number): number;
  makeLeaves(count: number, firstVertex: number, length: number, breadth: number, hang: number): void;
  makeCore(count: number, tone: number, flutter: number): void;
}

/** A leaf's width as a share of its length. */
export const BREADTH = 0.58;
/** Places at which a clump's surface is sampled. */
const SAMPLES = 48;

/** The WebAssembly instance. Its memory never grows. */
class Coater {
  private readonly wasm = startKernel('A tree with leaves', instantiate<Exports>);
  private readonly batch: number = this.wasm.BATCH.value;
  private readonly crown = this.column('CROWN');
  private readonly clump = this.column('CLUMP');
  private readonly palette = this.column('PALETTE');
  private readonly clearances = this.column('CLEARANCE');
  private readonly indices = new Uint32Array(this.wasm.memory.buffer, this.wasm.INDICES.value);
  private readonly vertices: Vertices = {
    positions: new Float32Array(this.wasm.memory.buffer, this.wasm.POSITIONS.value),
    normals: new Float32Array(this.wasm.memory.buffer, this.wasm.NORMALS.value),
    colors: new Uint16Array(this.wasm.memory.buffer, this.wasm.COLORS.value),
    wind: new Uint16Array(this.wasm.memory.buffer, this.wasm.WIND.value),
  };
  /** For `addCore`. There is room for 256. */
  readonly spots: Spots = {
    x: this.column('X'),
    y: this.column('Y'),
    z: this.column('Z'),
    outX: this.column('OUT_X'),
    outY: this.column('OUT_Y'),
    outZ: this.column('OUT_Z'),
  };

  setCrown({ centre, halfSize, squash }: Clumps, { shade, sunlit }: Palette): void {
    this.crown.set([...centre, ...halfSize, squash]);
    this.palette.set([...shade, ...sunlit]);
  }

  /** The share of a clump's surface that lies inside no other, from a sample of places. Never 0. */
  openShare(clump: Clump): number {
    this.setClump(clump);
    return Math.max(this.wasm.findSpots(0, SAMPLES, SAMPLES, 0, 1, 1), 1) / SAMPLES;
  }

  addLeaves(surface: PlantSurface, clump: Clump, { count, tries, seed, length, hang, depths }: Coat): void {
    const { wasm, batch } = this;
    this.setClump(clump);
    for (let first = 0, left = count; first < tries && left > 0; first += batch) {
      const open = wasm.findSpots(first, Math.min(batch, tries - first), tries, seed, depths[0], depths[1]);
      const leaves = Math.min(open, left);
      wasm.makeLeaves(leaves, surface.vertexCount, length, BREADTH, hang);
      surface.addVertices(this.vertices, 4 * leaves);
      surface.addTriangles(this.indices.subarray(0, 6 * leaves));
      left -= leaves;
    }
  }

  /**
   * Adds a vertex for each of the first `spots`, with `tone` added to its light. Until the next call, the result has the
   * square of each one's distance from the centre of the nearest neighbour, in that one's radii.
   */
  addCore(surface: PlantSurface, clump: Clump, count: number, tone: number): Float64Array {
    this.setClump(clump);
    this.wasm.makeCore(count, tone, LEAST_FLUTTER);
    surface.addVertices(this.vertices, count);
    return this.clearances;
  }

  private setClump({ centre, radius, brightness, sway, neighbours }: Clump): void {
    const head = [centre[0], centre[1], centre[2], radius, brightness, sway, neighbours.length / 4];
    this.clump.set(head);
    this.clump.set(neighbours, head.length);
  }

  private column(name: Input | Output): Float64Array {
    return new Float64Array(this.wasm.memory.buffer, this.wasm[name].value);
  }
}

let coater: Coater | undefined;

/** It serves this crown until it is next asked for. */
export function coaterFor(clumps: Clumps, palette: Palette): Coater {
  coater ??= new Coater();
  coater.setCrown(clumps, palette);
  return coater;
}
