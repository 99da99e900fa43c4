import { InstancedBufferAttribute, InstancedMesh, Matrix4, Quaternion, Vector3 } from 'three';
import { layBricks } from '../../masonry/bricks/lay.js';
import { type Brick, unpackBrick } from '../../masonry/bricks/list.js';
import { inAtlas, shapeOf } from '../../masonry/meshes/look.js';
import { BEVEL } from '../../masonry/meshes/shapes.js';
import { tintOf } from '../../masonry/palette.js';
import type { BrickChunk } from '../../values/bricks.js';
import { cullInstances } from '../culling/cullable.js';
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
  private readonly batches = new Map<string, Rows<BrickChunk>>();
  private readonly prepared = new WeakMap<BrickChunk, [Rows<BrickChunk>, RowBlock, count: number][]>();

  constructor(private readonly yard: Yard) {}

  prepare(chunk: BrickChunk): void {
    const packed = layBricks([chunk]);
    const kinds = new Map<Rows<BrickChunk>, Brick[]>();
    for (let slot = 0; slot < chunk.slots; slot++) {
      const brick = unpackBrick(packed, slot, chunk);
      if (!brick) continue;
      const batch = this.batchFor(brick);
      if (!kinds.get(batch)?.push(brick)) kinds.set(batch, [brick]);
    }
    this.prepared.set(
      chunk,
      [...kinds].map(([batch, bricks]) => [batch, this.blockOf(chunk, bricks), bricks.length]),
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

  private batchFor(brick: Brick): Rows<BrickChunk> {
    const name = this.yard.atlas ? `${brick.form} ${brick.color}` : brick.form;
    const batch = this.batches.get(name) ?? new Rows((capacity) => this.createVessel(brick, capacity), TRANSLATION);
    this.batches.set(name, batch);
    return batch;
  }

  private blockOf({ origin }: BrickChunk, bricks: readonly Brick[]): RowBlock {
    const [matrices, colors] = [16, 3].map((size) => new Float32Array(size * bricks.length));
    const [matrix, place, turn, size] = [new Matrix4(), new Vector3(), new Quaternion(), new Vector3()];
    for (const [row, { center, rotation, halfExtents, form, color, hue, brightness }] of bricks.entries()) {
      place.set(center[0] - origin[0], center[1] - origin[1], center[2] - origin[2]);
      size.fromArray(halfExtents).multiplyScalar(2);
      matrix.compose(place, turn.fromArray(rotation), size).toArray(matrices, 16 * row);
      const tint = form === 'glass' ? tintOf(0, 0) : tintOf(hue, brightness);
      for (let channel = 0; channel < 3; channel++)
        colors[3 * row + channel] = tint[channel] * (this.yard.atlas ? 1 : this.yard.look.colors[color][channel]);
    }
    return { origin, columns: [matrices, colors] };
  }

  private createVessel({ form, color }: Brick, capacity: number): Vessel {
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
