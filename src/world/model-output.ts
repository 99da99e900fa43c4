import { loadCompressor } from '../io/gltf/write/compressor.js';
import { GltfWriter } from '../io/gltf/writer.js';
import { withColliders } from '../mesh/collider-meshes.js';
import type { Vec3 } from '../values/box.js';
import { checkLimit } from '../values/limits.js';
import { distinctProblems } from '../values/problem.js';
import { atLevel, type Content } from '../values/things.js';
import { VERSION } from '../values/version.js';
import type { BuildFormat, BuildOptions, Written } from './build.js';
import type { Generation } from './generation.js';

export const MODEL_FORMATS = ['glb', 'gltf', 'usda', 'usdz'] as const;
export type ModelFormat = (typeof MODEL_FORMATS)[number];

export interface ModelOptions
  extends Pick<BuildOptions, 'instancing' | 'lod' | 'colliders' | 'recenter' | 'compress' | 'simplify'> {
  format: ModelFormat;
}

/** Bytes in a file, roughly. The writers count exactly, but only as the memory is taken. */
const BYTES_PER_THING = { nodes: 290, gpu: 64, usd: 150 };
const USD_TEXT_PER_BYTE = 2.5;

export function isModelFormat(format: BuildFormat): format is ModelFormat {
  return MODEL_FORMATS.some((each) => each === format);
}

/** What is known of a file before it is made. */
export interface ModelSize {
  things: number;
  /** Of its meshes as plain glTF has them. */
  bytes: number;
}

/** Refuses a file that would be too large. */
export function checkModelSize({ things, bytes }: ModelSize, options: ModelOptions, advice: string): void {
  const { format, instancing = 'nodes', colliders } = options;
  const count = things * (colliders ? 2 : 1);
  if (format === 'usda' || format === 'usdz') {
    checkLimit(
      'usdBytes',
      USD_TEXT_PER_BYTE * bytes + BYTES_PER_THING.usd * count,
      'bytes (an estimate) in one USD file',
      advice,
    );
    return;
  }
  const forThings = BYTES_PER_THING[instancing] * count;
  if (instancing === 'nodes')
    checkLimit(
      'gltfJsonBytes',
      forThings,
      'bytes of JSON (an estimate) in one glTF file',
      `Use --instancing gpu. ${advice}`,
    );
  const all = bytes + forThings;
  checkLimit('glbBytes', format === 'glb' ? all : (all * 4) / 3, 'bytes (an estimate) in one glTF file', advice);
}

interface Writer {
  add(content: Content): void;
  finish(): Pick<Written, 'chunks' | 'files'>;
}

async function openWriter(generation: Generation, options: ModelOptions, origin: Vec3): Promise<Writer> {
  const { format, instancing = 'nodes', recenter, compress } = options;
  const generator = `Worldloom ${VERSION}`;
  if (format === 'glb' || format === 'gltf') {
    const compressor = compress && (await loadCompressor());
    const gltf = new GltfWriter({ origin, recenter, instancing, format, compressor, name: 'world', generator });
    return { add: (content) => gltf.add(content), finish: () => ({ chunks: gltf.finish() }) };
  }
  const { UsdWriter } = await import('../io/usd/writer.js');
  const usd = new UsdWriter({ origin, recenter, format, generator });
  return {
    add: (content) => usd.add(content),
    finish() {
      const { chunks, files, warnings } = usd.finish();
      generation.warnings.push(...distinctProblems(warnings));
      return { chunks, files: files.length > 0 ? files : undefined };
    },
  };
}

export interface ModelOutput extends Writer {
  readonly origin: Vec3;
}

/** A glTF or USD file of a generation, with the colliders and the level of detail that were asked for. `height` is that of its origin. */
export async function openModelOutput(generation: Generation, options: ModelOptions, height = 0): Promise<ModelOutput> {
  const { box } = generation;
  const { colliders = false, lod = 0 } = options;
  // Whole metres, so that subtracting it from a position is exact.
  const origin: Vec3 = [
    Math.round((box[0] + box[2]) / 2) + 0,
    Math.round(height) + 0,
    Math.round((box[1] + box[3]) / 2) + 0,
  ];
  const writer = await openWriter(generation, options, origin);
  return {
    origin,
    add(content) {
      const all = withColliders(content, colliders, (count) => generation.count('collider', count));
      writer.add(atLevel(all, lod));
    },
    finish: writer.finish,
  };
}
