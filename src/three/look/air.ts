import { renderGroup, texture, uniform } from 'three/tsl';
import { Color, type Node, Vector2, Vector3 } from 'three/webgpu';
import type { Seed } from '../../math/hash.js';
import { Random } from '../../math/random.js';
import type { Daylight } from './daylight.js';
import { billowTexture, stoneTexture } from './patterns.js';

/** Metres after which every pattern repeats. Shaders see places modulo this, so f32 holds at any distance. */
export const PERIOD = 8192;

/** The share of the direct light that level ground throws back. It is warm, as from earth and stone. */
const THROWN_BACK = [0.27, 0.21, 0.19] as const;

/** What all the look's shaders share: the light of the hour, the haze, the wind and the patterns. */
export class Air {
  readonly sun = uniform(new Vector3()).setGroup(renderGroup);
  readonly toLight = uniform(new Vector3()).setGroup(renderGroup);
  readonly light = uniform(new Vector3()).setGroup(renderGroup);
  readonly zenith = uniform(new Vector3()).setGroup(renderGroup);
  readonly horizon = uniform(new Vector3()).setGroup(renderGroup);
  readonly glow = uniform(new Vector3()).setGroup(renderGroup);
  readonly cloud = uniform(new Vector3()).setGroup(renderGroup);
  /** What the ground gives back of the direct light. */
  readonly thrownBack = uniform(new Vector3()).setGroup(renderGroup);
  readonly night = uniform(0).setGroup(renderGroup);
  readonly seconds = uniform(0).setGroup(renderGroup);
  /** Where in the pattern of clouds this world's sky lies. */
  readonly weather = uniform(new Vector2()).setGroup(renderGroup);
  readonly wind = uniform(1).setGroup(renderGroup);
  /** The camera's place in the scene. Unlike three's own node, it is the same in shadow and post passes. */
  readonly eye = uniform(new Vector3()).setGroup(renderGroup);
  /** Haze starts this far away, thickens by e over `hazeDepth`, and hides all at `viewDistance` over the ground. */
  readonly hazeStart = uniform(0).setGroup(renderGroup);
  readonly hazeDepth = uniform(1).setGroup(renderGroup);
  readonly viewDistance = uniform(1).setGroup(renderGroup);
  private readonly shift = uniform(new Vector3()).setGroup(renderGroup);
  private readonly billowMap = billowTexture();
  private readonly stoneMap = stoneTexture();

  /** `level` is whether there is ground below, across +Y. */
  setDaylight(daylight: Daylight, level = true): void {
    this.sun.value.copy(daylight.sun);
    this.toLight.value.copy(daylight.toLight);
    this.night.value = daylight.night;
    for (const name of ['light', 'zenith', 'horizon', 'glow', 'cloud'] as const)
      this[name].value.setFromColor(daylight[name]);
    this.thrownBack.value
      .set(...THROWN_BACK)
      .multiply(this.light.value)
      .multiplyScalar(level ? daylight.toLight.y : 0);
  }

  setSeed(seed: Seed): void {
    const random = new Random(seed, 'clouds');
    this.weather.value.set(random.between(0, 6), random.between(0, 6));
  }

  setOrigin(origin: Vector3): void {
    this.shift.value.set(origin.x % PERIOD, origin.y % PERIOD, origin.z % PERIOD);
  }

  /** A place in the scene as a place in the patterns, which stay put when the origin moves. */
  place(position: Node<'vec3'>): Node<'vec3'> {
    return position.add(this.shift);
  }

  /** See `billowTexture`; each channel is about zero. It repeats after about `metres`, with five humps to a repeat. */
  billow(at: Node<'vec2'>, metres: number, level?: number): Node<'vec4'> {
    return texture(this.billowMap, at.mul(repeats(metres)), level).sub(0.5);
  }

  /** See `stoneTexture`. It has twelve pieces to a repeat. */
  stone(at: Node<'vec2'>, metres: number): Node<'vec4'> {
    return texture(this.stoneMap, at.mul(repeats(metres))).sub(0.5);
  }

  dispose(): void {
    this.billowMap.dispose();
    this.stoneMap.dispose();
  }
}

/** Repeats per metre, rounded so that a whole number of them fits in the period. */
function repeats(metres: number): number {
  return Math.round(PERIOD / metres) / PERIOD;
}

/** The linear colour of `#rrggbb`, as shaders mix it. */
export function rgb(hex: string): Vector3 {
  return new Vector3().setFromColor(new Color(hex));
}
