import { validateBytes } from 'gltf-validator';

/**
 * What the Khronos validator finds in a self-contained .glb or .gltf, as lines such as "CODE at /pointer: message".
 * It does not look into EXT_mesh_gpu_instancing.
 *
 * @example
 * expect((await validateGltf(bytes)).errors).toEqual([]);
 */
export async function validateGltf(bytes: Uint8Array): Promise<{ errors: string[]; warnings: string[] }> {
  // A copy, because the validator misreads views into larger buffers, which Node's small Buffers are.
  const { issues } = await validateBytes(new Uint8Array(bytes), {
    maxIssues: 0,
    externalResourceFunction: (uri) => Promise.reject(new Error(`The file is not self-contained: it needs ${uri}`)),
  });
  const lines = (severity) =>
    issues.messages
      .filter((issue) => issue.severity === severity)
      .map(({ code, pointer, offset, message }) => `${code} at ${pointer ?? offset}: ${message}`);
  return { errors: lines(0), warnings: lines(1) };
}
