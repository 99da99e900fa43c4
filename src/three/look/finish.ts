// The passes that turn the lit scene into the picture: contact shading, tone, style and smooth edges.

import { fxaa } from 'three/addons/tsl/display/FXAANode.js';
import {
  float,
  interleavedGradientNoise,
  luminance,
  mix,
  screenCoordinate,
  screenSize,
  smoothstep,
  sRGBTransferOETF,
  texture,
  uniform,
  uv,
  vec2,
  vec3,
  vec4,
} from 'three/tsl';
import {
  type Camera,
  DepthTexture,
  HalfFloatType,
  type Node,
  RenderPipeline,
  RenderTarget,
  type Scene,
  type Texture,
  type Vector2,
  type WebGPURenderer,
} from 'three/webgpu';
import { clamp } from '../../math/scalar.js';
import type { Culler } from '../culling/culler.js';
import { fastKuwahara, kuwahara, outline } from '../filters/index.js';
import type { Air } from './air.js';
import { openness, smoothed, viewPositionAt } from './contact-shading.js';
import { BLADE_ALPHA } from './grass.js';
import { hazeAt } from './sky.js';
import type { Style } from './style.js';

/** Lays air over a pixel's colour, given the offset from the eye to what was drawn there and whether nothing was. */
export type Veil = (lit: Node<'vec3'>, offset: Node<'vec3'>, open: Node<'bool'>) => Node<'vec3'>;

export interface FinishOptions {
  veil?: Veil;
  styles: readonly Style[];
  supersampling: number;
  contactShading: boolean;
}

/** Colours below this pass unchanged, which keeps the palette; above it they roll off toward white. */
const SHOULDER = 0.68;
const EXPOSURE = 1.14;

function toneMapped(color: Node<'vec3'>): Node<'vec3'> {
  const peak = color.r.max(color.g).max(color.b).max(1e-5);
  const over = peak.sub(SHOULDER).max(0);
  const rolled = peak.min(SHOULDER).add(over.div(over.div(1 - SHOULDER).add(1)));
  const bleached = mix(color.mul(rolled.div(peak)), vec3(rolled), peak.sub(rolled).mul(-0.3).exp().oneMinus());
  // As on film, the darkest tones lean toward blue.
  return bleached.add(vec3(0.001, 0.005, 0.012).mul(smoothstep(0, 0.25, luminance(bleached)).oneMinus()));
}

/** The mean of the `factor` by `factor` texels under a pixel. */
function shrunk(map: Texture, factor: number): Node<'vec4'> {
  let sum: Node<'vec4'> = vec4(0);
  for (let tap = 0; tap < factor * factor; tap++) {
    const within = vec2(((tap % factor) + 0.5) / factor - 0.5, (Math.floor(tap / factor) + 0.5) / factor - 0.5);
    sum = sum.add(texture(map, uv().add(within.div(screenSize))));
  }
  return sum.div(factor * factor);
}

export class Finish {
  private readonly lit = new RenderTarget(1, 1, { type: HalfFloatType, depthTexture: new DepthTexture(1, 1) });
  private readonly passes: { pipeline: RenderPipeline; target: RenderTarget; scale: number }[] = [];
  private readonly last: RenderPipeline;
  private readonly supersampling: number;

  /** `height` is that of the picture in pixels, which sets the width of lines and brush strokes. */
  constructor(
    private readonly renderer: WebGPURenderer,
    readonly camera: Camera,
    readonly height: number,
    air: Air,
    { styles, supersampling, contactShading, veil }: FinishOptions,
  ) {
    this.supersampling = supersampling;
    const view = { depth: this.lit.depthTexture as DepthTexture, unproject: uniform(camera.projectionMatrixInverse) };
    const seen = viewPositionAt(view, uv());
    const clear = hazeAt(air, uniform(camera.matrixWorld).mul(vec4(seen, 1)).xyz).oneMinus();
    const lit = texture(this.lit.texture, uv());
    const solid = lit.a.greaterThan((1 + BLADE_ALPHA) / 2).select(clear.pow2(), float(0));
    let color = lit.rgb;
    if (contactShading) {
      const open = smoothed(this.pass(openness(view), 1), seen.z.negate());
      color = color.mul(mix(vec3(1), mix(vec3(0.16, 0.24, 0.33), vec3(1), open), clear.pow2()));
    }
    if (veil) {
      const offset = uniform(camera.matrixWorld).mul(vec4(seen, 0)).xyz;
      color = veil(color, offset, texture(view.depth, uv()).x.greaterThanEqual(1)).toVar();
    }
    // Silhouettes only, as creases would blacken leaves. They travel in alpha and are inked last, after the brush.
    const thickness = clamp(Math.round((height * supersampling) / 720), 1, 8);
    const lines = { thickness, gap: 0.02, creaseAngle: 180, strength: 0.8, fade: [1e9, 1e10] as const };
    // At the picture's edge the filter must guess at neighbours, and guesses wrong among blades of grass.
    const margin = screenCoordinate.xy.min(screenSize.sub(screenCoordinate.xy));
    const inside = margin.x
      .min(margin.y)
      .greaterThan(2 * thickness)
      .select(solid, float(0));
    const ink = styles.includes('outline')
      ? outline(vec4(0), texture(view.depth), camera, lines).a.mul(inside)
      : float(0);
    const vignette = uv().sub(0.5).lengthSq().pow2().mul(-0.55).add(1);
    const toned = sRGBTransferOETF(toneMapped(color.mul(vignette).mul(EXPOSURE))) as Node<'vec3'>;
    const graded = this.pass(vec4(toned, ink), supersampling);

    let picture =
      supersampling > 1 ? shrunk(graded, supersampling) : (fxaa(texture(graded)) as unknown as Node<'vec4'>);
    const brush = styles.includes('painterly') ? kuwahara : styles.includes('painterly-fast') && fastKuwahara;
    if (brush) picture = brush(texture(this.pass(picture, 1)), { radius: clamp(Math.round(height / 150), 2, 8) });
    // Half a code of noise hides the bands in the sky.
    const dither = interleavedGradientNoise(screenCoordinate.xy).sub(0.5).div(255);
    this.last = this.pipeline(
      vec4(mix(picture.rgb, picture.rgb.mul(vec3(0.24, 0.2, 0.18)), picture.a).add(dither), float(1)),
    );
  }

  private pipeline(output: Node<'vec4'>): RenderPipeline {
    return Object.assign(new RenderPipeline(this.renderer, output), { outputColorTransform: false });
  }

  private pass(output: Node<'vec4'>, scale: number): Texture {
    const target = new RenderTarget(1, 1, { type: HalfFloatType, depthBuffer: false });
    this.passes.push({ pipeline: this.pipeline(output), target, scale });
    return target.texture;
  }

  render(scene: Scene, output: RenderTarget | null, size: Vector2, culler: Culler | undefined): void {
    const { renderer } = this;
    const drawTo = (target: RenderTarget, scale: number): void => {
      target.setSize(size.x * scale, size.y * scale);
      renderer.setRenderTarget(target);
    };
    drawTo(this.lit, this.supersampling);
    (culler ?? renderer).render(scene, this.camera);
    for (const { pipeline, target, scale } of this.passes) {
      drawTo(target, scale);
      pipeline.render();
    }
    renderer.setRenderTarget(output);
    this.last.render();
  }

  dispose(): void {
    for (const { pipeline, target } of this.passes) {
      pipeline.dispose();
      target.dispose();
    }
    this.last.dispose();
    this.lit.dispose();
  }
}
