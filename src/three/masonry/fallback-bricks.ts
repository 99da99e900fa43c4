import { attribute } from 'three/tsl';
import { type BufferGeometry, InstancedBufferAttribute, InstancedBufferGeometry, Mesh, type Node } from 'three/webgpu';
import { BRICK } from '../../masonry/bricks/layout.js';
import type { BrickChunk } from '../../values/bricks.js';
import { takeBricks } from '../buildings/laid-ahead.js';
import { Rows, type Vessel } from '../buildings/rows.js';
import { type Bricks, type Outlook, unbounded, type Yard } from '../buildings/yard.js';
import { brickGeometry } from './brick-material.js';
import { DRAWS, OWN_FORM, ShadedBricks } from './shaded-bricks.js';

const HALVES = ['brickHead', 'brickTail'] as const;

/** Four words of each brick whose first word is in `starts`. */
function halvesOf(packed: Uint32Array, starts: readonly number[], half: number): Uint32Array {
  const words = new Uint32Array(4 * starts.length);
  for (let at = 0; at < words.length; at++) words[at] = packed[starts[at >> 2] + 4 * half + (at & 3)];
  return words;
}

/** For WebGL2, which has no compute shaders: the TypeScript generator's records, as instanced attributes. */
export class FallbackBricks implements Bricks {
  readonly most = 2_000_000;
  readonly pace = 4_000;
  readonly distance = 90;
  private readonly shading: ShadedBricks;
  /** One for each draw. */
  private readonly batches: Rows<BrickChunk>[];

  constructor(
    private readonly yard: Yard,
    glow?: Node<'vec3'>,
  ) {
    const [head, tail] = HALVES.map((name) => attribute<'uvec4'>(name, 'uvec4'));
    this.shading = new ShadedBricks(yard, [head, tail], glow);
    this.batches = this.shading.shapes.map((_, draw) => new Rows((capacity) => this.createVessel(draw, capacity)));
  }

  add(chunk: BrickChunk): void {
    const packed = takeBricks(chunk);
    const starts = this.batches.map((): number[] => []);
    for (let at = 0; at < packed.length; at += BRICK.words) {
      const own = this.yard.look.brick && ((packed[at + BRICK.size + 1] >>> 20) & 3) === OWN_FORM;
      if (packed[at + BRICK.size] !== 0) starts[own ? DRAWS.own : DRAWS.bevelled].push(at);
    }
    for (const [draw, list] of starts.entries()) {
      if (list.length === 0) continue;
      const columns = HALVES.map((_, half) => halvesOf(packed, list, half));
      this.batches[draw].set(chunk, { columns }, list.length);
    }
  }

  remove(chunk: BrickChunk): void {
    for (const batch of this.batches) batch.delete(chunk);
  }

  flush({ origin }: Outlook): void {
    this.shading.setOrigin(origin);
    for (const batch of this.batches) batch.flush(origin);
  }

  dispose(): void {
    for (const each of [...this.batches, this.shading]) each.dispose();
  }

  private createVessel(draw: number, capacity: number): Vessel {
    const { attributes: own, index } = brickGeometry(this.shading.shapes[draw]);
    const geometry = Object.assign(new InstancedBufferGeometry(), { attributes: own, index });
    const attributes = HALVES.map(() => new InstancedBufferAttribute(new Uint32Array(4 * capacity), 4));
    for (const [half, name] of HALVES.entries()) geometry.setAttribute(name, attributes[half]);
    const mesh = unbounded(new Mesh(geometry as BufferGeometry, this.shading.materials[draw]), 'bricks');
    this.yard.parent.add(mesh);
    return {
      mesh,
      attributes,
      setCount: (instanceCount) => Object.assign(geometry, { instanceCount }),
      dispose: () => this.yard.wardrobe.discard(mesh),
    };
  }
}
