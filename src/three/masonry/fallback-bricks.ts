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

// V8 folds a module's own constants into its code, but not imported ones.
const { words: WORDS, size: SIZE } = BRICK;

/** The two halves of each brick that has a size, and whose form is or is not the look's own. Undefined takes both. */
function halvesOf(packed: Uint32Array, isOwn: boolean | undefined): Uint32Array[] {
  const half = packed.length / 2;
  const words = new Uint32Array(packed.length);
  let to = 0;
  for (let at = 0; at < packed.length; at += WORDS) {
    if (packed[at + SIZE] === 0) continue;
    if (isOwn !== undefined && isOwn !== (((packed[at + SIZE + 1] >>> 20) & 3) === OWN_FORM)) continue;
    for (let word = 0; word < 4; word++, to++) {
      words[to] = packed[at + word];
      words[half + to] = packed[at + 4 + word];
    }
  }
  return [words.subarray(0, to), words.subarray(half, half + to)];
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
    const hasOwn = this.yard.look.brick !== undefined;
    for (const draw of hasOwn ? [DRAWS.bevelled, DRAWS.own] : [DRAWS.bevelled]) {
      const columns = halvesOf(packed, hasOwn ? draw === DRAWS.own : undefined);
      if (columns[0].length > 0) this.batches[draw].set(chunk, { columns }, columns[0].length / 4);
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
