import { InstancedBufferAttribute, InstancedMesh } from 'three';
import { BRICK, FORMS, type Form } from '../../masonry/bricks/layout.js';
import { inAtlas, shapeOf } from '../../masonry/meshes/look.js';
import { BEVEL } from '../../masonry/meshes/shapes.js';
import type { BrickChunk } from '../../values/bricks.js';
import { cullInstances } from '../culling/cullable.js';
import { blockOf } from './brick-matrices.js';
import { takeBricks } from './laid-ahead.js';
import { type RowBlock, Rows, type Vessel } from './rows.js';
import { type Bricks, type Outlook, shapeGeometry, showPlainly, unbounded, type Yard } from './yard.js';

/** A matrix stretches a bevel, so it is made for a brick of these metres. */
const USUAL_SIZE = [0.7, 0.3, 0.4];
const TRANSLATION = 12;

/** Bricks from the TypeScript generator in InstancedMeshes, which any renderer draws. */
class PlainBricks implements Bricks {
  readonly most = 1_000_000;
  readonly pace = 1_000;
  readonly distance = 60;
  /** By form, and with an atlas by cell too. */
  private readonly batches = new Map<number, Rows<BrickChunk>>();
  private readonly prepared = new WeakMap<BrickChunk, [Rows<BrickChunk>, RowBlock, count: number][]>();

  constructor(private readonly yard: Yard) {}

  prepare(chunk: BrickChunk): void {
    const packed = takeBricks(chunk);
    // The first words of the bricks, by their kind: the bits of their form, and with an atlas of their colour too.
    const kinds = new Map<number, number[]>();
    const kindBits = this.yard.atlas ? 63 : 48;
    for (let at = 0; at < packed.length; at += BRICK.words) {
      const kind = (packed[at + BRICK.size + 1] >>> 16) & kindBits;
      if (packed[at + BRICK.size] !== 0 && !kinds.get(kind)?.push(at)) kinds.set(kind, [at]);
    }
    this.prepared.set(
      chunk,
      [...kinds].map(([kind, starts]) => [
        this.batchFor(kind),
        blockOf(chunk, packed, starts, this.yard),
        starts.length,
      ]),
    );
  }

  add(chunk: BrickChunk): void {
    if (!this.prepared.has(chunk)) this.prepare(chunk);
    for (const [batch, block, count] of this.prepared.get(chunk) ?? []) batch.set(chunk, block, count);
    this.prepared.delete(chunk);
  }

  remove(chunk: BrickChunk): void {
    for (const batch of this.batches.values()) batch.delete(chunk);
  }

  flush({ origin }: Outlook): void {
    for (const batch of this.batches.values()) batch.flush(origin);
  }

  dispose(): void {
    for (const batch of this.batches.values()) batch.dispose();
  }

  private batchFor(kind: number): Rows<BrickChunk> {
    const create = (capacity: number): Vessel => this.createVessel(FORMS[kind >> 4], kind & 15, capacity);
    const batch = this.batches.get(kind) ?? new Rows(create, TRANSLATION);
    this.batches.set(kind, batch);
    return batch;
  }

  private createVessel(form: Form, color: number, capacity: number): Vessel {
    const { yard } = this;
    const shape = shapeOf(form, yard.look);
    const corners = shape.corners.map((corner, at) => corner - (shape.insets[at] * BEVEL) / USUAL_SIZE[at % 3]);
    const uvs = shape.uvs.map((uv, at) => inAtlas(at % 2 === 0 ? color % 4 : color >> 2, uv));
    const mesh = unbounded(new InstancedMesh(shapeGeometry({ ...shape, corners, uvs }), undefined, 0), 'bricks');
    mesh.boundingSphere = mesh.geometry.boundingSphere;
    mesh.instanceMatrix = new InstancedBufferAttribute(new Float32Array(16 * capacity), 16);
    mesh.instanceColor = new InstancedBufferAttribute(new Float32Array(3 * capacity), 3);
    showPlainly(yard, cullInstances(mesh), form === 'glass' ? 'glass' : 'brick');
    return {
      mesh,
      attributes: [mesh.instanceMatrix, mesh.instanceColor],
      setCount: (count) => Object.assign(mesh, { count }),
      dispose: () => yard.wardrobe.discard(mesh),
    };
  }
}

export function plainBricks(yard: Yard): Bricks {
  return new PlainBricks(yard);
}
