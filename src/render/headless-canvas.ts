import { WorldloomError } from '../values/problem.js';

/** WebGPU copies textures in rows of a multiple of this many bytes. */
const ROW_ALIGNMENT = 256;
/** GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST */
const READBACK_USAGE = 1 | 8;
/** GPUMapMode.READ */
const READ = 1;

/** As much of a canvas and its WebGPU context as three.js uses, backed by an ordinary BGRA texture. */
export class TextureCanvas extends EventTarget {
  readonly style = {};
  width: number;
  height: number;
  readonly #device: GPUDevice;
  #configuration?: GPUCanvasConfiguration;
  #texture?: GPUTexture;

  constructor(device: GPUDevice, width: number, height: number) {
    super();
    this.#device = device;
    this.width = width;
    this.height = height;
  }

  getContext(): this {
    return this;
  }

  configure(configuration: GPUCanvasConfiguration): void {
    this.#configuration = configuration;
  }

  unconfigure(): void {
    this.#texture?.destroy();
    this.#texture = undefined;
  }

  getCurrentTexture(): GPUTexture {
    if (this.#texture?.width === this.width && this.#texture.height === this.height) return this.#texture;
    this.#texture?.destroy();
    const { format, usage } = this.#configuration as Required<GPUCanvasConfiguration>;
    this.#texture = this.#device.createTexture({ size: [this.width, this.height], format, usage });
    return this.#texture;
  }

  /** The picture as RGBA bytes, top row first. */
  async read(): Promise<Uint8Array> {
    const texture = this.#texture;
    if (!texture) throw new WorldloomError('USAGE', 'Nothing has been drawn. Render before reading the pixels.');
    const { width, height } = texture;
    const bytesPerRow = Math.ceil((width * 4) / ROW_ALIGNMENT) * ROW_ALIGNMENT;
    const buffer = this.#device.createBuffer({ size: bytesPerRow * height, usage: READBACK_USAGE });
    try {
      const encoder = this.#device.createCommandEncoder();
      encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]);
      this.#device.queue.submit([encoder.finish()]);
      await buffer.mapAsync(READ);
      return toRgba(new Uint8Array(buffer.getMappedRange()), width, height, bytesPerRow);
    } finally {
      buffer.destroy();
    }
  }
}

function toRgba(bgra: Uint8Array, width: number, height: number, bytesPerRow: number): Uint8Array {
  const rgba = new Uint8Array(width * height * 4);
  for (let row = 0, to = 0; row < height; row++) {
    for (let column = 0, from = row * bytesPerRow; column < width; column++, from += 4, to += 4) {
      rgba[to] = bgra[from + 2];
      rgba[to + 1] = bgra[from + 1];
      rgba[to + 2] = bgra[from];
      rgba[to + 3] = bgra[from + 3];
    }
  }
  return rgba;
}
