import { WebGPURenderer } from 'three/webgpu';

export interface Graphics {
  readonly renderer: WebGPURenderer;
  readonly api: 'WebGPU' | 'WebGL2';
  /** Whether the processor stands in for a graphics card. */
  readonly isSoftware: boolean;
  /** Resolves when all that has been asked for is drawn. */
  drawn(): Promise<void>;
}

/** What three.js keeps of either API, and does not declare. */
interface Backend {
  device?: {
    adapterInfo?: { architecture?: string; description?: string; isFallbackAdapter?: boolean };
    queue: { onSubmittedWorkDone(): Promise<unknown> };
  };
  gl?: WebGL2RenderingContext;
}

const SOFTWARE = /swiftshader|llvmpipe|lavapipe|software|basic render/i;
const POLL_INTERVAL = 4;

/** Gives the milliseconds that it waited. WebGL can only be polled, and it begins near the time that is `expected`. */
async function fenced(gl: WebGL2RenderingContext, expected: number): Promise<number> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  if (!fence) return 0;
  gl.flush();
  const start = performance.now();
  let wait = 0.8 * expected;
  do {
    await new Promise((resolve) => setTimeout(resolve, Math.max(POLL_INTERVAL, wait)));
    // Ever less often: a software adapter may take seconds.
    wait = (performance.now() - start) / 3;
  } while (gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED);
  gl.deleteSync(fence);
  return performance.now() - start;
}

/** WebGPU, or WebGL2 where the browser lacks it or it is not wanted. */
export async function openGraphics(canvas: HTMLCanvasElement, forceWebGL: boolean): Promise<Graphics> {
  const renderer = await new WebGPURenderer({ canvas, forceWebGL, alpha: false }).init();
  const { device, gl } = renderer.backend as Backend;
  if (gl) {
    const name = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
    let waits = [0, 0];
    const drawn = async (): Promise<void> => {
      // The lesser of two, so that one frame that compiled shaders does not hold back the next.
      waits = [waits[1], await fenced(gl, Math.min(...waits))];
    };
    return { renderer, api: 'WebGL2', isSoftware: SOFTWARE.test(name), drawn };
  }
  const { architecture, description, isFallbackAdapter = false } = device?.adapterInfo ?? {};
  return {
    renderer,
    api: 'WebGPU',
    isSoftware: isFallbackAdapter || SOFTWARE.test(`${architecture} ${description}`),
    drawn: async () => void (await device?.queue.onSubmittedWorkDone().catch(() => {})),
  };
}
