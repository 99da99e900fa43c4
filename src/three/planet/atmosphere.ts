// A planet's air, laid over the lit picture: single scattering by gas and by dust, summed along each pixel's ray. It
// needs no tables, so it is the same on WebGPU and WebGL2, and the same from orbit and from the ground.

import { Fn, float, If, Loop, luminance, mix, smoothstep, vec2, vec3 } from 'three/tsl';
import { MathUtils, type Node } from 'three/webgpu';
import { starsAt } from '../look/sky.js';
import { cloudAt, cloudShadeAt } from './clouds.js';
import { type PlanetAir, SUNLIGHT } from './planet-air.js';

/** On each side of a ray's lowest point. */
const STEPS = 8;
/** The air ends this many scale heights up. */
const TOP = 9;
/** Dust lies this many times lower than gas, and has this optical depth. */
const DUST_LOWER = 5;
const DUST_DEPTH = 0.012;
/** Stands for no end to a ray. */
const ENDLESS = 1e15;
/** One bounce leaves a sky far darker than the look's, so the open sky is this many times denser. */
const SKY_DENSITY = 2.5;

/** The distances at which a ray enters and leaves the sphere at a height. They are equal if it misses. */
function crossings(air: PlanetAir, ray: Node<'vec3'>, height: number): Node<'vec2'> {
  const distance = air.height.add(air.radius);
  const nearest = ray.dot(air.up).mul(distance).negate().toVar();
  const inside = air.height
    .negate()
    .add(height)
    .mul(distance.add(air.radius + height));
  // From afar the two squares would cancel, and the distance by which the ray misses the centre is better.
  const afar = float((air.radius + height) ** 2).sub(ray.cross(air.up).mul(distance).lengthSq());
  const half = air.height.greaterThan(air.radius).select(afar, nearest.pow2().add(inside)).max(0).sqrt().toVar();
  return vec2(nearest.sub(half), nearest.add(half)).toVar();
}

interface Veil {
  light: Node<'vec3'>;
  passed: Node<'vec3'>;
}

/** What the air adds to and leaves of a ray that ends at `end`, and the same for its part before `pause`. */
function march(
  air: PlanetAir,
  ray: Node<'vec3'>,
  end: Node<'float'>,
  pause: Node<'float'>,
  thickness: Node<'float'>,
): [whole: Veil, front: Veil] {
  const { scaleHeight, density } = air.atmosphere;
  const span = crossings(air, ray, TOP * scaleHeight);
  const first = span.x.max(0).toVar();
  const last = span.y.min(end).max(first).toVar();
  const lowest = span.x.add(span.y).mul(0.5).clamp(first, last).toVar();
  const toward = ray.dot(air.toSun).toVar();
  const gasPhase = toward.pow2().mul(0.035).add(0.075).toVar();
  const dustPhase = float(0.034).div(toward.mul(-1.5).add(1.5625).pow(1.5)).add(0.05).toVar();
  const gain = mix(1.75, 1, smoothstep(0, 4 * scaleHeight, air.height)).toVar();
  const [whole, front] = [0, 1].map(() => ({ light: vec3(0).toVar(), passed: vec3(1).toVar() }));
  // Steps shorten toward the lowest point, where the air is.
  const distanceAt = (step: Node<'float'>): Node<'float'> => {
    const share = step.div(STEPS).sub(1);
    return mix(lowest, share.lessThan(0).select(first, last), share.pow2()).toVar();
  };
  Loop(2 * STEPS, ({ i }) => {
    const [from, to] = [distanceAt(float(i)), distanceAt(float(i).add(1))];
    If(to.greaterThan(from), () => {
      const here = air.locate(ray.mul(from.add(to).mul(0.5)));
      const height = here.height.max(0).toVar();
      const sine = here.up.dot(air.toSun).toVar();
      const columns = to.sub(from).mul(thickness).div(scaleHeight);
      const gas = vec3(air.depth).mul(height.div(-scaleHeight).exp().mul(columns)).toVar();
      const dust = height
        .mul(-DUST_LOWER / scaleHeight)
        .exp()
        .mul(columns)
        .mul(DUST_LOWER * DUST_DEPTH * density)
        .toVar();
      const depth = gas.add(dust).max(1e-12).toVar();
      const direct = air
        .sunAt(height, sine)
        .pow(vec3(0.7))
        .mul(vec3(SUNLIGHT))
        .mul(gas.mul(gasPhase).add(dust.mul(dustPhase)));
      // Light that has bounced before is taken to be the sky's.
      const source = direct.div(depth).add(air.skylight(sine).mul(0.11)).mul(gain).toVar();
      for (const [veil, share] of [
        [whole, float(1)],
        [front, pause.sub(from).div(to.sub(from)).clamp()],
      ] as const) {
        const left = depth.mul(share).negate().exp().toVar();
        veil.light.addAssign(veil.passed.mul(source).mul(left.oneMinus()));
        veil.passed.mulAssign(left);
      }
    });
  });
  return [whole, front];
}

/** The sun, and the stars where the air's own light does not drown them. */
function outerSpace(air: PlanetAir, ray: Node<'vec3'>, veil: Node<'vec3'>): Node<'vec3'> {
  const apart = ray.distance(air.toSun).toVar();
  const sun = smoothstep(0.011, 0.016, apart).oneMinus().mul(30).add(apart.mul(-30).exp().mul(1.2));
  const stars = starsAt(ray).mul(smoothstep(0.01, 0.12, luminance(veil)).oneMinus());
  return vec3(1, 0.95, 0.85)
    .mul(sun)
    .add(vec3(0.5, 0.55, 0.62).mul(stars));
}

/** The colour of a pixel through the air. `offset` leads from the eye to what was drawn there, unless it is `open`. */
export function throughAir(air: PlanetAir, lit: Node<'vec3'>, offset: Node<'vec3'>, open: Node<'bool'>): Node<'vec3'> {
  return Fn(() => {
    const ray = offset.normalize().toVar();
    if (air.airless) return open.select(outerSpace(air, ray, vec3(0)), lit);
    const { scaleHeight, cloudHeight, clouds } = air.atmosphere;
    const color = lit.toVar();
    const end = open.select(float(ENDLESS), offset.length()).toVar();
    const deck = crossings(air, ray, cloudHeight);
    const toDeck = deck.x.greaterThan(0).select(deck.x, deck.y).toVar();
    // Air as deep as the Earth's would be a fog on a planet whose horizon is a field away.
    const overGround = MathUtils.clamp(0.1 + 0.3 * Math.log10(scaleHeight / 10), 0.2, 1.1);
    const [whole, front] = march(air, ray, end, toDeck, open.select(float(SKY_DENSITY), float(overGround)).toVar());
    If(open, () => {
      color.assign(outerSpace(air, ray, whole.light));
    }).Else(() => {
      if (clouds === 0) return;
      const { up, height } = air.locate(offset);
      const shade = cloudShadeAt(air, up.toVar(), height, end.mul(air.pixel));
      color.mulAssign(mix(vec3(1), vec3(0.42, 0.5, 0.64), shade));
    });
    color.assign(color.mul(whole.passed).add(whole.light));
    if (clouds === 0) return color;
    If(deck.y.greaterThan(deck.x).and(toDeck.greaterThan(0)).and(toDeck.lessThan(end)), () => {
      const up = air.locate(ray.mul(toDeck)).up.toVar();
      const slant = ray.dot(up).abs().toVar();
      const cloud = cloudAt(air, up, ray, toDeck.mul(air.pixel).div(slant.max(0.01).sqrt())).toVar();
      // A deck has no depth, so it fades where that would show: at the eye, against a mountain, and edge on.
      const clearance = toDeck
        .min(end.sub(toDeck))
        .mul(slant)
        .div(Math.abs(cloudHeight) + 1e-6);
      const opacity = cloud.a.mul(smoothstep(0, 0.12, clearance)).mul(smoothstep(0, 0.04, slant));
      color.assign(mix(color, cloud.rgb.mul(front.passed).add(front.light), opacity));
    });
    return color;
  })();
}
