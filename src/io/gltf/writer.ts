import type { Vec3 } from '../../values/box.js';
import { WorldloomError } from '../../values/problem.js';
import type { Content } from '../../values/things.js';

export interface GltfWriterOptions {
  origin: Vec3;
  recenter?: boolean;
  instancing?: 'nodes' | 'gpu';
  format?: 'glb' | 'gltf';
  name?: string;
  generator?: string;
}

export class GltfWriter {
  constructor(readonly options: GltfWriterOptions) {}

  add(_content: Content): void {}

  finish(): Uint8Array[] {
    throw new WorldloomError('UNSUPPORTED', 'Writing glTF is not implemented yet.');
  }
}
