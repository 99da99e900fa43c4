// Constants of glTF 2.0 that the reader and the writer share.

export const GLB_MAGIC = 0x46546c67;
export const JSON_CHUNK = 0x4e4f534a;
export const BINARY_CHUNK = 0x004e4942;

export const BYTE = 5120;
export const UNSIGNED_BYTE = 5121;
export const SHORT = 5122;
export const UNSIGNED_SHORT = 5123;
export const UNSIGNED_INT = 5125;
export const FLOAT = 5126;

export const GPU_INSTANCING = 'EXT_mesh_gpu_instancing';

/** The extension that a texture needs for each image type other than PNG and JPEG. */
export const IMAGE_EXTENSIONS: Readonly<Record<string, string>> = {
  'image/webp': 'EXT_texture_webp',
  'image/ktx2': 'KHR_texture_basisu',
  'image/avif': 'EXT_texture_avif',
};
