import type { Model } from '../../values/mesh.js';
import { type Problem, WorldloomError } from '../../values/problem.js';

export interface ReadModelOptions {
  readRelative?: (path: string) => Promise<Uint8Array>;
}

export interface ModelReading {
  model: Model;
  warnings: Problem[];
}

export async function readModel(_bytes: Uint8Array, _options: ReadModelOptions = {}): Promise<ModelReading> {
  throw new WorldloomError('UNSUPPORTED', 'Reading glTF is not implemented yet.');
}
