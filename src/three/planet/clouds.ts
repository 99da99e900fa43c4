// A deck of clouds around a planet: flat weather systems from afar, and single clouds with some depth from near.

import {
  float,
  If,
  interleavedGradientNoise,
  Loop,
  mat3,
  mix,
  screenCoordinate,
  smoothstep,
  vec2,
  vec3,
  vec4,
} from 'three/tsl';
import { MathUtils, type Node } from 'three/webgpu';
import { type PlanetAir, SUNLIGHT } from './planet-air.js';
import { BLURRED, PATTERN_RATIO, turnOfPattern } from './space-noise.js';

/** Repeats of the widest pattern to a radius. */
const WIDEST = 0.55;
/** The weights of the patterns that make weather, widest first. A small planet has room for fewer. */
const SYSTEMS = [0.75, 0.62, 0.4];
/** In heights of the deck: its depth, and the repeats of the patterns that make groups of clouds, clouds and their lumps. */
const DEPTH = 0.24;
const [GROUPS, PUFFS, LUMPS] = [13, 2.4, 0.45];
const STEPS = 12;
/** Metres a second for each kilometre of the deck's height. */
const DRIFT = 3;

/** The deck as one pixel sees it. */
class Deck {
  /** How far the weather is past the edge of cloud; negative in clear air. */
  readonly weather: Node<'float'>;
  readonly slope: Node<'vec3'>;
  /** From 0, where single clouds can be seen, to 1. */
  readonly blur: Node<'float'>;
  readonly height: number;
  private readonly place: Node<'vec3'>;

  /** `footprint` is the metres of the deck that the pixel spans. */
  constructor(
    private readonly air: PlanetAir,
    up: Node<'vec3'>,
    private readonly footprint: Node<'float'>,
  ) {
    const { radius, atmosphere, shared } = air;
    this.height = Math.max(Math.abs(atmosphere.cloudHeight), Math.min(radius / 6, 500));
    const drift = vec3(shared.seconds.mul(shared.wind).mul((DRIFT * this.height) / 1000 / radius), 0, 0);
    this.place = up.add(drift).toVar();
    // Pushed along the contours of another noise, the pattern curls as weather does.
    const swirl = air.noise(this.place.mul(0.3).add(air.weather.yzx)).xyz.cross(up);
    const curled = this.place
      .mul(vec3(1, 1.35, 1))
      .add(swirl.mul(0.11))
      .toVar();
    const count = MathUtils.clamp(
      Math.floor(Math.log(radius / WIDEST / (GROUPS * this.height)) / Math.log(PATTERN_RATIO) + 0.5),
      1,
      3,
    );
    let sum: Node<'vec4'> = vec4(0, 0, 0, (atmosphere.clouds - 0.48) * 2);
    for (let index = 0; index < count; index++)
      sum = sum.add(
        this.pattern(index, radius / WIDEST / PATTERN_RATIO ** index, curled).mul(
          vec4(0.26, 0.26, 0.26, SYSTEMS[index]),
        ),
      );
    const systems = sum.toVar();
    const groups = this.pattern(3, Math.min(GROUPS * this.height, radius), this.place)
      .mul(0.2)
      .toVar();
    this.blur = this.seen(PUFFS * this.height)
      .oneMinus()
      .toVar();
    // Fair weather has a few single clouds, wherever they are large enough to see.
    const fair = systems.w.mul(mix(0.2, 1, this.blur)).sub(this.blur.oneMinus().mul(0.34 - 0.55 * atmosphere.clouds));
    this.weather = fair.max(systems.w.sub(0.35)).add(groups.w).toVar();
    this.slope = systems.xyz.add(groups.xyz).toVar();
  }

  /** The slope and the thickness of cloud at an offset in metres. */
  at(offset: Node<'vec3'>): Node<'vec4'> {
    const place = this.place.add(offset.div(this.air.radius)).toVar();
    const puffs = this.pattern(4, PUFFS * this.height, place).mul(vec4(0.5, 0.5, 0.5, 0.42));
    const lumps = this.pattern(5, LUMPS * this.height, place).mul(vec4(0.35, 0.35, 0.35, 0.12));
    return vec4(this.slope, this.weather).add(puffs).add(lumps).toVar();
  }

  opacityOf(thickness: Node<'float'>): Node<'float'> {
    return smoothstep(this.blur.mul(-0.12), this.blur.mul(0.55).add(0.07), thickness);
  }

  private seen(metres: number): Node<'float'> {
    return smoothstep(0.25 * BLURRED, BLURRED, this.footprint.div(metres)).oneMinus();
  }

  private pattern(index: number, metres: number, place: Node<'vec3'>): Node<'vec4'> {
    const { air } = this;
    const turn = turnOfPattern(index);
    const noise = air
      .noise(
        mat3(turn)
          .mul(place)
          .mul(air.radius / metres)
          .add(air.weather),
      )
      .toVar();
    return vec4(mat3(turn.clone().transpose()).mul(noise.xyz), noise.w).mul(this.seen(metres));
  }
}

/** The deck's colour and opacity where a ray meets it. */
export function cloudAt(air: PlanetAir, up: Node<'vec3'>, ray: Node<'vec3'>, footprint: Node<'float'>): Node<'vec4'> {
  const deck = new Deck(air, up, footprint);
  const sine = up.dot(air.toSun).toVar();
  const level = air.toSun.sub(up.mul(sine)).toVar();
  const rising = ray.dot(up).toVar();
  const fromBelow = smoothstep(-0.02, 0.04, rising).toVar();
  const top = sine.max(0).mul(0.42).add(0.24).toVar();
  const silver = ray.dot(air.toSun).max(0).pow(6).mul(0.5).add(0.4).toVar();
  // Light and opacity, from front to back.
  const sum = vec2(0).toVar();
  const add = (cloud: Node<'vec4'>, rise: Node<'float'>, opacity: Node<'float'>): void => {
    const sunny = top.sub(cloud.xyz.dot(level).mul(0.32));
    // A cloud's base is grey, but for where it is thin.
    const base = cloud.w.max(0).mul(-9).exp().mul(silver).add(cloud.xyz.dot(level).mul(-0.07)).add(0.12);
    const lit = mix(mix(sunny.mul(0.3), base, fromBelow), sunny.add(fromBelow.mul(0.2)), smoothstep(0, 0.55, rise));
    sum.addAssign(vec2(lit.max(0.04), 1).mul(opacity).mul(sum.y.oneMinus()));
  };
  If(deck.blur.greaterThan(0.999), () => {
    add(vec4(deck.slope, deck.weather), float(1), deck.opacityOf(deck.weather));
  }).Else(() => {
    const across = ray.mul(float(DEPTH * deck.height).div(rising.abs().max(0.3))).toVar();
    const jitter = interleavedGradientNoise(screenCoordinate.xy).toVar();
    Loop(STEPS, ({ i }) => {
      const share = float(i).add(jitter).div(STEPS).toVar();
      const rise = mix(share.oneMinus(), share, fromBelow).toVar();
      const cloud = deck.at(across.mul(share.sub(0.5)));
      const sharp = deck.blur.oneMinus().toVar();
      const opacity = deck.opacityOf(cloud.w.sub(rise.pow2().mul(sharp).mul(0.36))).mul(0.998);
      // Unresolved cloud is as opaque in all its steps together as it is in one from afar.
      add(
        cloud,
        mix(float(1), rise, sharp),
        opacity
          .oneMinus()
          .pow(mix(1 / STEPS, 0.22, sharp))
          .oneMinus(),
      );
    });
  });
  const sun = air.sunAt(float(air.atmosphere.cloudHeight), sine).mul(vec3(SUNLIGHT));
  return vec4(
    sun
      .mul(sum.x.div(sum.y.max(1e-5)))
      .add(air.skylight(sine).mul(0.8))
      .div(Math.PI),
    sum.y,
  );
}

/** How much the deck shades the ground at a height, from 0 to 1. */
export function cloudShadeAt(
  air: PlanetAir,
  up: Node<'vec3'>,
  height: Node<'float'>,
  footprint: Node<'float'>,
): Node<'float'> {
  const sine = up.dot(air.toSun).toVar();
  const below = height.negate().add(air.atmosphere.cloudHeight).toVar();
  const above = up
    .add(air.toSun.mul(below.div(sine.max(0.15)).div(air.radius)))
    .normalize()
    .toVar();
  const deck = new Deck(air, above, footprint);
  const shade = deck.opacityOf(deck.at(vec3(0)).w.sub(0.03));
  return shade.mul(smoothstep(0, 0.15, sine)).mul(smoothstep(0, 0.1, below.div(deck.height)));
}
