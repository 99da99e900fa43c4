import type { Vec3 } from './box.js';

/** glTF's filter that blends no texels. */
export const NEAREST = 9728;

/** An image as its file's undecoded bytes, with glTF's sampler settings. */
export interface Texture {
  readonly name?: string;
  readonly mimeType: string;
  readonly bytes: Uint8Array;
  /** @internal Set if a glTF file is to name it by this, in place of holding its bytes. */
  readonly uri?: string;
  readonly sampler?: { magFilter?: number; minFilter?: number; wrapS?: number; wrapT?: number };
}

/** glTF's textureInfo, whose `index` counts in the material's own `textures`. */
export interface TextureUse {
  readonly index: number;
  readonly texCoord?: number;
  readonly scale?: number;
  readonly strength?: number;
  readonly extensions?: Readonly<Record<string, unknown>>;
}

/** A glTF 2.0 material that carries its own textures, so that a model's look survives unchanged. */
export interface Material {
  readonly name?: string;
  readonly pbrMetallicRoughness?: {
    readonly baseColorFactor?: readonly number[];
    readonly baseColorTexture?: TextureUse;
    readonly metallicFactor?: number;
    readonly roughnessFactor?: number;
    readonly metallicRoughnessTexture?: TextureUse;
  };
  readonly normalTexture?: TextureUse;
  readonly occlusionTexture?: TextureUse;
  readonly emissiveTexture?: TextureUse;
  readonly emissiveFactor?: readonly number[];
  readonly alphaMode?: 'OPAQUE' | 'MASK' | 'BLEND';
  readonly alphaCutoff?: number;
  readonly doubleSided?: boolean;
  readonly extensions?: Readonly<Record<string, unknown>>;
  readonly textures?: readonly Texture[];
}

/** Values per vertex. Integer arrays are normalised: their greatest code stands for 1. */
export interface MeshAttribute {
  readonly size: 1 | 2 | 3 | 4;
  readonly values: Float32Array | Uint16Array | Uint8Array;
}

/** The code that stands for 1 in an attribute. */
export function unitOf(values: MeshAttribute['values']): number {
  return values instanceof Uint8Array ? 0xff : values instanceof Uint16Array ? 0xffff : 1;
}

/** A run of a mesh's indices that is drawn with one material. */
export interface MaterialGroup {
  readonly start: number;
  readonly count: number;
  /** Absent for glTF's default material. */
  readonly material?: Material;
  /** @internal Set if the run is this many copies of one shape, each on the vertices that follow the last one's. */
  readonly copies?: number;
}

/** Indexed triangles whose front faces run counter-clockwise. Plain data. */
export interface Mesh {
  /** What the positions are relative to, so that f32 holds far from the world's origin. */
  readonly origin: Vec3;
  readonly positions: Float32Array;
  readonly indices: Uint16Array | Uint32Array;
  /** By glTF's names: NORMAL, TANGENT, TEXCOORD_0, COLOR_0, and custom ones that start with an underscore. */
  readonly attributes: Readonly<Record<string, MeshAttribute>>;
  /** Together they cover every index. */
  readonly groups: readonly MaterialGroup[];
}

/** What a model file holds: its default scene, flattened into meshes in the file's own space. */
export interface Model {
  readonly meshes: readonly Mesh[];
  readonly copyright?: string;
}

export interface MeshSize {
  vertices: number;
  triangles: number;
}

/** A box in three axes, by its least and greatest corner. */
export interface Extent {
  readonly min: Vec3;
  readonly max: Vec3;
}

/** The least box around the meshes' vertices, origins included. */
export function extentOf(meshes: readonly Mesh[]): Extent {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const { origin, positions } of meshes) {
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let index = axis; index < positions.length; index += 3) {
        const value = positions[index];
        if (value < low) low = value;
        if (value > high) high = value;
      }
      min[axis] = Math.min(min[axis], origin[axis] + low);
      max[axis] = Math.max(max[axis], origin[axis] + high);
    }
  }
  return { min, max };
}

/** The triangles of all the meshes together. */
export function countTriangles(meshes: readonly Mesh[]): number {
  return meshes.reduce((sum, mesh) => sum + mesh.indices.length / 3, 0);
}

/** Room for `count` indices into so many vertices. glTF keeps the last 16-bit index for restarting a strip. */
export function indexArray(vertices: number, count: number): Uint16Array | Uint32Array {
  return vertices <= 0xffff ? new Uint16Array(count) : new Uint32Array(count);
}
