import { WorldloomError } from '../../../values/problem.js';

export interface DracoMesh {
  num_faces(): number;
  num_points(): number;
}

export interface DracoAttribute {
  /** Its address; zero if there is no such attribute. */
  readonly ptr: number;
  num_components(): number;
}

export interface DracoDecoder {
  DecodeArrayToMesh(bytes: Uint8Array, length: number, mesh: DracoMesh): { ok(): boolean; error_msg(): string };
  GetAttributeByUniqueId(mesh: DracoMesh, id: number): DracoAttribute;
  GetTrianglesUInt32Array(mesh: DracoMesh, length: number, address: number): boolean;
  GetAttributeDataArrayForAllPoints(
    mesh: DracoMesh,
    attribute: DracoAttribute,
    type: number,
    length: number,
    address: number,
  ): boolean;
}

/** The part of draco3dgltf's decoder module that is used here. */
export interface Draco {
  readonly Decoder: new () => DracoDecoder;
  readonly Mesh: new () => DracoMesh;
  readonly HEAPU8: Uint8Array;
  readonly [dataType: `DT_${string}`]: number;
  _malloc(length: number): number;
  _free(address: number): void;
  destroy(object: unknown): void;
}

type DracoFactory = (options: object) => Promise<Draco>;

/** Failures reach the caller as errors, so the module need not print them too. */
const QUIET = { print: (): void => {}, printErr: (): void => {} };

async function loadInNode(): Promise<Draco> {
  // A bundler must not follow this import: the package requires node:fs, and brings an encoder along.
  const name = ['draco3dgltf', 'draco_decoder_gltf_nodejs.js'].join('/');
  const { default: create }: { default: DracoFactory } = await import(
    /* @vite-ignore */ /* webpackIgnore: true */ name
  );
  return create({ ...QUIET });
}

async function download(url: URL): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}

/** A page runs it as a script of its own, which a content security policy may allow where it forbids eval. */
async function runInPage(url: URL): Promise<DracoFactory> {
  const script = Object.assign(document.createElement('script'), { src: url.href });
  await new Promise((resolve, reject) => {
    script.onload = resolve;
    script.onerror = () => reject(new Error(`${url} cannot be run`));
    document.head.append(script);
  }).finally(() => script.remove());
  return Reflect.get(globalThis, 'DracoDecoderModule');
}

async function runInWorker(url: URL): Promise<DracoFactory> {
  return new Function(`${await (await download(url)).text()}\nreturn DracoDecoderModule;`)();
}

async function loadInBrowser(): Promise<Draco> {
  // Bundlers copy files named this way as they are. Despite its name the script runs anywhere, but is no ES module.
  const script = new URL('draco3dgltf/draco_decoder_gltf_nodejs.js', import.meta.url);
  const [create, wasm] = await Promise.all([
    globalThis.document ? runInPage(script) : runInWorker(script),
    download(new URL('draco3dgltf/draco_decoder_gltf.wasm', import.meta.url)),
  ]);
  return create({ ...QUIET, wasmBinary: await wasm.arrayBuffer() });
}

/** A new instance of the decoder. One per file: damaged data can leave it unusable, and its memory never shrinks. */
export async function loadDraco(): Promise<Draco> {
  try {
    return await (globalThis.process?.versions?.node ? loadInNode() : loadInBrowser());
  } catch (cause) {
    const message = 'It is Draco-compressed, and the Draco decoder cannot be loaded here.';
    throw new WorldloomError('UNSUPPORTED', `${message} Export it uncompressed or with meshopt.`, {}, { cause });
  }
}
