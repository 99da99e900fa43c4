import { type BufferAttribute, InstancedMesh, type InterleavedBuffer, Sphere, Vector3 } from 'three';
import type { Mesh } from '../values/mesh.js';
import { cullInstances } from './culling/cullable.js';
import { markRanges, toThreeGeometry } from './geometry.js';
import { InstanceData, type InstanceRows } from './instance-data.js';
import type { Stage } from './stage.js';
import type { Garment } from './wardrobe.js';

/** Things that know where in a batch each of them is. */
export interface Tenant extends InstanceRows {
  readonly slots: Int32Array;
  /** How far each is raised to stand on the ground as it is shown. */
  readonly lifts: Float32Array;
}

export interface BatchPart {
  readonly mesh: Mesh;
  readonly garments: readonly Garment[];
}

const FIRST_CAPACITY = 256;
/** Culling costs each mesh four dispatches in each pass, which a smaller mesh does not repay. */
const FEWEST_CULLED_TRIANGLES = 10_000;
/** Changes are uploaded in pages of two to this power of things. */
const PAGE_BITS = 7;

/** All shown things of one asset at one level of detail, packed without gaps: one draw call for each material. */
export class InstanceBatch {
  count = 0;
  objects: InstancedMesh[] = [];
  private data: InstanceData;
  private readonly tenants: Tenant[] = [];
  private readonly rows: number[] = [];
  private readonly changedPages = new Set<number>();
  private lastPage = -1;

  constructor(
    private readonly stage: Stage,
    private readonly name: string,
    readonly parts: readonly BatchPart[],
    private readonly floatNames: readonly string[],
  ) {
    this.data = new InstanceData(0, floatNames);
  }

  add(tenant: Tenant, row: number): void {
    if (this.count === this.data.capacity) this.resize(Math.max(2 * this.count, FIRST_CAPACITY));
    this.tenants.push(tenant);
    this.rows.push(row);
    tenant.slots[row] = this.count;
    this.write(this.count++);
  }

  /** The last thing takes the slot. */
  remove(slot: number): void {
    const tenant = this.tenants.pop() as Tenant;
    const row = this.rows.pop() as number;
    if (slot === --this.count) return;
    this.tenants[slot] = tenant;
    this.rows[slot] = row;
    tenant.slots[row] = slot;
    this.write(slot);
  }

  write(slot: number): void {
    const tenant = this.tenants[slot];
    const row = this.rows[slot];
    this.data.write(slot, tenant, row, this.stage.origin, tenant.lifts[row]);
    const page = slot >> PAGE_BITS;
    if (page !== this.lastPage) this.changedPages.add(page);
    this.lastPage = page;
  }

  rewriteAll(): void {
    for (let slot = 0; slot < this.count; slot++) this.write(slot);
  }

  /** Hands the changes to three.js. */
  flush(): void {
    for (const object of this.objects) {
      object.count = this.count;
      object.visible = this.count > 0;
      cullInstances(object, this.count * (object.geometry.index?.count ?? 0) >= 3 * FEWEST_CULLED_TRIANGLES);
    }
    if (this.changedPages.size === 0) return;
    this.markChanges(this.data.matrices, 16);
    this.markChanges(this.data.extras, this.data.extras.stride);
    this.changedPages.clear();
    this.lastPage = -1;
  }

  dispose(): void {
    for (const object of this.objects) this.stage.wardrobe.discard(object);
    this.objects = [];
  }

  private markChanges(buffer: BufferAttribute | InterleavedBuffer, stride: number): void {
    const count = stride << PAGE_BITS;
    markRanges(
      buffer,
      [...this.changedPages].map((page) => ({ start: page * count, count })),
    );
  }

  /** A GPU buffer cannot grow, so the meshes are made anew. They keep their materials, and so their shaders. */
  private resize(capacity: number): void {
    const data = new InstanceData(capacity, this.floatNames);
    data.matrices.array.set(this.data.matrices.array);
    data.extras.array.set(this.data.extras.array);
    this.data = data;
    this.dispose();
    for (const { mesh, garments } of this.parts) {
      const object = new InstancedMesh(data.attachTo(toThreeGeometry(mesh)), undefined, 0);
      object.name = this.name;
      object.instanceMatrix = data.matrices;
      object.castShadow = true;
      object.receiveShadow = true;
      // Its things lie all round the camera. Given a sphere, three does not go through them to make one.
      object.frustumCulled = false;
      object.boundingSphere = new Sphere(new Vector3(), Number.MAX_SAFE_INTEGER);
      this.stage.wardrobe.dress(object, garments);
      this.stage.parent.add(object);
      this.objects.push(object);
    }
  }
}
