import { float, mix, renderGroup, smoothstep, texture3D, uniform, vec3 } from 'three/tsl';
import { MathUtils, type Node, Vector3 } from 'three/webgpu';
import type { Atmosphere, PlanetVolume } from '../../planet/planet-volume.js';
import { type Air, rgb } from '../look/air.js';
import { spaceNoiseTexture } from './space-noise.js';

/** Sunlight above the air. */
export const SUNLIGHT = new Vector3(4.65, 4.75, 4.5);
/** The optical depth of the Earth's air straight down, in the colour that it scatters most. */
const BLUE_DEPTH = 0.265;
/** What is absorbed besides. Without it, dusk is green. */
const OZONE = new Vector3(0.008, 0.036, 0);
const NO_AIR: Atmosphere = { scaleHeight: 1, density: 0, color: [1, 1, 1], clouds: 0, cloudHeight: 0 };

/**
 * What a planet's shaders share. No shader holds a position from the planet's centre, where f32 resolves half a metre:
 * they are given the way up at the eye and its height, both worked out in f64, and measure from there.
 */
export class PlanetAir {
  readonly up = uniform(new Vector3(0, 1, 0)).setGroup(renderGroup);
  /** Of the eye above `radius`. */
  readonly height = uniform(0).setGroup(renderGroup);
  readonly toSun = uniform(new Vector3(0, 1, 0)).setGroup(renderGroup);
  /** Radians across a pixel. */
  readonly pixel = uniform(0.001).setGroup(renderGroup);
  /** Of the sea, or of height 0 where there is none. */
  readonly radius: number;
  readonly atmosphere: Atmosphere;
  /** The optical depth straight down, per colour. */
  readonly depth: Vector3;
  /** Where in the pattern of clouds this world's lie. */
  readonly weather: Node<'vec3'>;
  private readonly noiseMap = spaceNoiseTexture();

  constructor(
    readonly shared: Air,
    { planet, atmosphere }: PlanetVolume,
  ) {
    const { seaLevel = 0 } = planet;
    this.radius = planet.radius + seaLevel;
    this.atmosphere = atmosphere ? { ...atmosphere, cloudHeight: atmosphere.cloudHeight - seaLevel } : NO_AIR;
    const { color, density } = this.atmosphere;
    this.depth = new Vector3(...color).multiplyScalar((density * BLUE_DEPTH) / Math.max(...color, 1e-3));
    this.weather = vec3(shared.weather, shared.weather.x.mul(7));
  }

  get airless(): boolean {
    return this.atmosphere.density === 0;
  }

  /** `eye` is from the planet's centre. */
  setEye(eye: Vector3): void {
    this.up.value.copy(eye).normalize();
    this.height.value = eye.length() - this.radius;
  }

  /** The way up in x, y and z, and the height in w, at an offset from the eye. */
  locate(offset: Node<'vec3'>): { up: Node<'vec3'>; height: Node<'float'> } {
    const { radius, height, up } = this;
    const outward = up.mul(height.add(radius)).add(offset).toVar();
    const distance = outward.length().toVar();
    // The difference of the squared distances over their sum, which does not cancel.
    const gained = offset.dot(up).mul(height.add(radius)).mul(2).add(offset.dot(offset));
    const near = gained.add(height.mul(height.add(2 * radius))).div(distance.add(radius));
    return { up: outward.div(distance), height: height.greaterThan(radius).select(distance.sub(radius), near) };
  }

  /** The share of sunlight that reaches a height where the sun's elevation has this sine. */
  sunAt(height: Node<'float'>, sine: Node<'float'>): Node<'vec3'> {
    const { radius, atmosphere } = this;
    const above = height.max(0);
    const dip = above
      .mul(above.add(2 * radius))
      .sqrt()
      .div(above.add(radius));
    // Mountains on a small planet are lit well past the line where its sphere's night begins.
    const dusk = MathUtils.clamp(2 / Math.sqrt(radius), 0.012, 0.12);
    const risen = smoothstep(-dusk, dusk, sine.add(dip));
    if (this.airless) return vec3(risen);
    // A rational fit to Chapman's function: the air along the way, in columns straight up.
    const grazing = Math.sqrt((Math.PI * radius) / (2 * atmosphere.scaleHeight));
    const thinness = (at: Node<'float'>): Node<'float'> => at.max(0).div(-atmosphere.scaleHeight).exp();
    const upward = thinness(above)
      .mul(grazing)
      .div(
        sine
          .abs()
          .mul(grazing - 1)
          .add(1),
      );
    const lowest = above.add(radius).mul(sine.pow2().oneMinus().max(0).sqrt()).sub(radius);
    const columns = sine.greaterThan(0).select(
      upward,
      thinness(lowest)
        .mul(2 * grazing)
        .sub(upward),
    );
    // A small planet's air is too short for sunsets, so its low sun is given more.
    const stretched = columns.mul(mix(float(1), float(Math.max(20 / grazing, 1)), sine.max(0).oneMinus().pow(4)));
    return vec3(this.depth.clone().addScaledVector(OZONE, atmosphere.density))
      .mul(stretched.mul(-0.8))
      .exp()
      .mul(risen);
  }

  /** The light of the whole sky where the sun's elevation has this sine: blue by day, violet at dusk, faint at night. */
  skylight(sine: Node<'float'>): Node<'vec3'> {
    const night = vec3(rgb('#5f78cc')).mul(mix(0.5, 0.1, smoothstep(0, 0.1 * this.radius, this.height)));
    if (this.airless) return mix(night, vec3(0.3), smoothstep(-0.1, 0.4, sine));
    const own = new Vector3(...this.atmosphere.color).lerp(new Vector3(0.8, 0.8, 0.7), 0.35);
    const day = vec3(own.multiplyScalar(1.5 * Math.min(Math.sqrt(this.atmosphere.density), 1)));
    return mix(
      night,
      mix(day.mul(vec3(1.15, 0.85, 0.9)), day, smoothstep(0.02, 0.3, sine)),
      smoothstep(-0.2, 0.14, sine),
    );
  }

  /** See `spaceNoiseTexture`. It repeats at every whole number. */
  noise(at: Node<'vec3'>): Node<'vec4'> {
    return texture3D(this.noiseMap, at, 0);
  }

  dispose(): void {
    this.noiseMap.dispose();
  }
}
