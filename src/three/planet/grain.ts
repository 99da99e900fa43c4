import { positionWorld, renderGroup, smoothstep, uniform, vec4 } from 'three/tsl';
import { Matrix3, type Node, Vector3 } from 'three/webgpu';
import type { PlanetAir } from './planet-air.js';
import { BLURRED, PATTERN_RATIO, turnOfPattern } from './space-noise.js';

const SLOTS = 5;
/** Metres to a repeat of the finest pattern. */
const FINEST = 0.7;

/**
 * Patterns on the ground at every scale that the eye can see from where it is. Each is read from the eye outward, at an
 * offset that is found in f64, so it keeps still on a planet of any size.
 */
export class Grain {
  private readonly slots = Array.from({ length: SLOTS }, () => ({
    turn: uniform(new Matrix3()).setGroup(renderGroup),
    back: uniform(new Matrix3()).setGroup(renderGroup),
    offset: uniform(new Vector3()).setGroup(renderGroup),
    metres: uniform(1).setGroup(renderGroup),
    weight: uniform(0).setGroup(renderGroup),
  }));

  constructor(private readonly air: PlanetAir) {}

  /** `eye` is from the planet's centre, and `clearance` is about how far the nearest ground is. */
  follow(eye: Vector3, clearance: number): void {
    const finestSeen = (clearance * this.air.pixel.value) / BLURRED;
    const level = Math.max(Math.log(finestSeen / FINEST) / Math.log(PATTERN_RATIO) + 1, 0);
    this.slots.forEach(({ turn, back, offset, metres, weight }, slot) => {
      const index = Math.floor(level) + slot;
      metres.value = FINEST * PATTERN_RATIO ** index;
      turn.value.copy(turnOfPattern(index));
      back.value.copy(turn.value).transpose();
      const start = eye.clone().applyMatrix3(turn.value).divideScalar(metres.value);
      offset.value.copy(start).sub(start.floor());
      // The widest comes in as the finest leaves, and none is wider than a small planet's hills.
      const entering = slot === SLOTS - 1 ? level % 1 : slot === 0 ? 1 - (level % 1) : 1;
      weight.value = entering * Math.min(this.air.radius / (6 * metres.value), 1) ** 2;
    });
  }

  /** The metres that a pixel spans on the surface being drawn. */
  footprint(): Node<'float'> {
    const offset = positionWorld.sub(this.air.shared.eye);
    return offset.dFdx().length().mul(offset.dFdy().length()).sqrt().toVar();
  }

  /** The sum of the patterns, as in `spaceNoiseTexture`. `shape` is given each with its repeat in metres and in pixels. */
  sum(
    shape: (noise: Node<'vec4'>, metres: Node<'float'>, pixels: Node<'float'>) => Node<'vec4'>,
    drift?: Node<'vec3'>,
  ): Node<'vec4'> {
    const away = positionWorld.sub(this.air.shared.eye).toVar();
    const footprint = this.footprint();
    let sum: Node<'vec4'> = vec4(0);
    for (const { turn, back, offset, metres, weight } of this.slots) {
      const at = turn.mul(away).div(metres).add(offset);
      const noise = this.air.noise(drift ? at.add(drift.div(metres.sqrt())) : at).toVar();
      const seen = smoothstep(0.25 * BLURRED, BLURRED, footprint.div(metres)).oneMinus();
      const shaped = shape(vec4(back.mul(noise.xyz), noise.w).toVar(), metres, metres.div(footprint));
      sum = sum.add(shaped.mul(seen.mul(weight)));
    }
    return sum.toVar();
  }
}
