import { GltfWriter } from '../io/gltf/writer.js';
import type { Asset } from '../values/asset.js';
import type { Vec3 } from '../values/box.js';
import { checkLimit } from '../values/limits.js';
import type { Content } from '../values/things.js';
import { VERSION } from '../values/version.js';
import { withColliders } from './colliders.js';
import type { Generation } from './generation.js';

export interface GltfOptions {
  format: 'glb' | 'gltf';
  instancing?: 'nodes' | 'gpu';
  lod?: number;
  colliders?: boolean;
  recenter?: boolean;
}

/** Bytes in a glTF file, roughly. The writer counts exactly, but only as the memory is taken. */
const BYTES_PER_THING = { nodes: 290, gpu: 64 };

function atLevel({ meshes, instances }: Content, lod: number): Content {
  const from = (asset: Asset): Asset => ({
    ...asset,
    levels: asset.levels.slice(Math.min(lod, asset.levels.length - 1)),
  });
  return { meshes, instances: instances.map((batch) => ({ ...batch, asset: batch.asset && from(batch.asset) })) };
}

/** Refuses a file that would be too large for these things and bytes of meshes. Returns about how many bytes it has. */
export function checkGltfSize(size: { things: number; bytes: number }, options: GltfOptions, advice: string): number {
  const { format, instancing = 'nodes', colliders } = options;
  const forThings = BYTES_PER_THING[instancing] * size.things * (colliders ? 2 : 1);
  if (instancing === 'nodes')
    checkLimit(
      'gltfJsonBytes',
      forThings,
      'bytes of JSON (an estimate) in one glTF file',
      `Use --instancing gpu. ${advice}`,
    );
  const bytes = size.bytes + forThings;
  checkLimit('glbBytes', format === 'glb' ? bytes : (bytes * 4) / 3, 'bytes (an estimate) in one glTF file', advice);
  return bytes;
}

/** A glTF file of a generation, with the colliders and the level of detail that were asked for. */
export class GltfOutput {
  readonly origin: Vec3;
  private readonly writer: GltfWriter;

  /** `height` is that of its origin. */
  constructor(
    private readonly generation: Generation,
    private readonly options: GltfOptions,
    height = 0,
  ) {
    const { box } = generation;
    const { format, instancing = 'nodes', recenter } = options;
    // Whole metres, so that subtracting it from a position is exact.
    this.origin = [
      Math.round((box[0] + box[2]) / 2) + 0,
      Math.round(height) + 0,
      Math.round((box[1] + box[3]) / 2) + 0,
    ];
    const generator = `Worldloom ${VERSION}`;
    this.writer = new GltfWriter({ origin: this.origin, recenter, instancing, format, name: 'world', generator });
  }

  add(content: Content): void {
    const { colliders = false, lod = 0 } = this.options;
    const all = withColliders(content, colliders, (count) => this.generation.count('collider', count));
    this.writer.add(atLevel(all, lod));
  }

  finish(): Uint8Array[] {
    return this.writer.finish();
  }
}
