import type { InstancedMesh, WebGPURenderer } from 'three/webgpu';
import type { DrawList } from './draw-list.js';
import type { Kernels } from './kernels.js';
import { readsInstanceIndex } from './materials.js';
import { MeshSource } from './mesh-source.js';
import { type RawDraw, replaceBuffer, USAGE, uploadedBufferOf, type VertexData } from './raw-gpu.js';
import { Selections } from './selection.js';
import { MOST_SLOTS } from './source.js';

/** The lists of a mesh that this many renders have not drawn are freed, as it may have been dropped undisposed. */
const IDLE_RENDERS = 600;

interface Entry {
  readonly source: MeshSource;
  readonly selections: Selections;
  lastDrawn: number;
}

/** Words to a row, as three lays them out. Zero unless there is a row for each instance. */
function rowWordsOf(data: VertexData): number {
  if (!('isInstancedBufferAttribute' in data || 'isInstancedInterleavedBuffer' in data)) return 0;
  return Math.ceil((('stride' in data ? data.stride : data.itemSize) * data.array.BYTES_PER_ELEMENT) / 4);
}

/** The InstancedMeshes that one renderer culls. Their materials are untouched: they get vertex buffers with fewer rows. */
export class CulledMeshes {
  private readonly entries = new Map<InstancedMesh, Entry>();
  private readonly replaced: GPUBuffer[] = [];
  private readonly mostBytes: number;
  private renders = 0;

  constructor(
    private readonly renderer: WebGPURenderer,
    private readonly kernels: Kernels,
  ) {
    this.mostBytes = kernels.device.limits.maxStorageBufferBindingSize;
  }

  /** Undefined if the draw must be left whole. */
  selectionsFor(mesh: InstancedMesh, draw: RawDraw): Selections | undefined {
    const { material, geometry } = draw;
    const shadow = material.isShadowPassMaterial === true;
    const worn = Array.isArray(mesh.material) ? mesh.material.includes(material) : mesh.material === material;
    const counted = Number.isInteger(mesh.count) && mesh.count <= MOST_SLOTS;
    if (!(worn || shadow) || !counted || geometry.indirect || readsInstanceIndex(draw)) return undefined;
    const buffers = draw.getVertexBuffers();
    if (!buffers.includes(mesh.instanceMatrix)) return undefined;
    for (const data of buffers) {
      if (rowWordsOf(data) === 0) continue;
      const size = uploadedBufferOf(this.renderer, data)?.size ?? Infinity;
      if (size > this.mostBytes || data.count < mesh.count) return undefined;
    }
    const entry = this.entries.get(mesh) ?? this.add(mesh);
    entry.lastDrawn = this.renders;
    return entry.source.update(this.storageOf(mesh.instanceMatrix), shadow) ? entry.selections : undefined;
  }

  copyRows(draw: RawDraw, list: DrawList): void {
    for (const data of draw.getVertexBuffers()) {
      const rowWords = rowWordsOf(data);
      if (rowWords > 0) list.copyRows(data, this.storageOf(data), rowWords);
    }
  }

  /** Call it when no pass is open. */
  endRender(): void {
    for (const buffer of this.replaced) buffer.destroy();
    this.replaced.length = 0;
    if (++this.renders % IDLE_RENDERS !== 0) return;
    for (const [mesh, { lastDrawn }] of this.entries) if (lastDrawn < this.renders - IDLE_RENDERS) this.drop(mesh);
  }

  clear(): void {
    for (const mesh of this.entries.keys()) this.drop(mesh);
  }

  private add(mesh: InstancedMesh): Entry {
    const source = new MeshSource(this.kernels, mesh);
    const entry = { source, selections: new Selections(this.kernels, source), lastDrawn: this.renders };
    this.entries.set(mesh, entry);
    mesh.addEventListener('dispose', this.onDispose);
    return entry;
  }

  private readonly onDispose = ({ target }: { target: InstancedMesh }): void => this.drop(target);

  private drop(mesh: InstancedMesh): void {
    const entry = this.entries.get(mesh);
    entry?.source.dispose();
    entry?.selections.dispose();
    this.entries.delete(mesh);
    mesh.removeEventListener('dispose', this.onDispose);
  }

  /** three makes vertex buffers that compute shaders cannot read, so each is moved, once, to one that they can. */
  private storageOf(data: VertexData): GPUBuffer {
    const old = uploadedBufferOf(this.renderer, data) as GPUBuffer;
    if (old.usage & USAGE.storage) return old;
    const { device } = this.kernels;
    const buffer = device.createBuffer({ label: old.label, size: old.size, usage: old.usage | USAGE.storage });
    const encoder = device.createCommandEncoder();
    encoder.copyBufferToBuffer(old, 0, buffer, 0, old.size);
    device.queue.submit([encoder.finish()]);
    replaceBuffer(this.renderer, data, buffer);
    this.replaced.push(old);
    return buffer;
  }
}
