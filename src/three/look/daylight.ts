import { Color, MathUtils, Vector3 } from 'three/webgpu';

/** The light at one hour. Colours are linear, and carry their brightness. */
export interface Daylight {
  /** Toward the sun, even when it has set. */
  sun: Vector3;
  /** Toward what casts shadows: the sun, or the moon. */
  toLight: Vector3;
  light: Color;
  zenith: Color;
  horizon: Color;
  /** The sky around the sun. */
  glow: Color;
  cloud: Color;
  /** What lights the shadows, from above and from below. */
  fill: Color;
  bounce: Color;
  /** From 0 by day to 1. */
  night: number;
}

type Shade = readonly [hex: string, brightness: number];
type Palette = Record<'light' | 'zenith' | 'horizon' | 'glow' | 'cloud' | 'fill' | 'bounce', Shade>;

/** By the sun's height in degrees. The light is out at -3, where it passes from the sun to the moon. */
const PALETTES: readonly (readonly [elevation: number, Palette])[] = [
  [
    -14,
    {
      light: ['#9dbcff', 1.3],
      zenith: ['#0b1533', 1],
      horizon: ['#2a3d68', 1],
      glow: ['#2a3d68', 1],
      cloud: ['#46587f', 1],
      fill: ['#5f78cc', 1.35],
      bounce: ['#27335a', 0.6],
    },
  ],
  [
    -3,
    {
      light: ['#ff8a5c', 0],
      zenith: ['#27376e', 1],
      horizon: ['#93799e', 1],
      glow: ['#f58a58', 1],
      cloud: ['#cf8590', 1],
      fill: ['#8f8fd0', 1.5],
      bounce: ['#5c4658', 0.7],
    },
  ],
  [
    3,
    {
      light: ['#ffa458', 5.2],
      zenith: ['#4a68ab', 1],
      horizon: ['#e3b3a6', 1],
      glow: ['#ffb061', 1.35],
      cloud: ['#ffc39c', 1.1],
      fill: ['#aeaedd', 2.1],
      bounce: ['#94705a', 0.8],
    },
  ],
  [
    12,
    {
      light: ['#ffcd88', 5.2],
      zenith: ['#5189cf', 1],
      horizon: ['#e6dbcf', 1],
      glow: ['#ffd9a0', 1.25],
      cloud: ['#ffe9cf', 1.15],
      fill: ['#a0c2e8', 1.6],
      bounce: ['#a08c5e', 0.8],
    },
  ],
  [
    26,
    {
      light: ['#ffe6b4', 4.5],
      zenith: ['#4590d6', 1],
      horizon: ['#c4dfea', 1],
      glow: ['#fff0d2', 1.1],
      cloud: ['#fff7ea', 1.2],
      fill: ['#a4ccf0', 1.5],
      bounce: ['#a09a62', 0.8],
    },
  ],
  [
    56,
    {
      light: ['#fff1d8', 3.1],
      zenith: ['#4189dd', 1],
      horizon: ['#c9e1f2', 1],
      glow: ['#f4f6f0', 1.05],
      cloud: ['#ffffff', 1.2],
      fill: ['#aad0f2', 1.45],
      bounce: ['#9c9c66', 0.8],
    },
  ],
];

const NOON_ELEVATION = 56;
/** Lower light would stretch shadows past any map. */
const LOWEST_LIGHT = 7;
const MOON = { bearing: 235, elevation: 30 };

/** The unit vector at a compass bearing and a height above the horizon, both in degrees. */
export function toward(bearing: number, elevation: number): Vector3 {
  return new Vector3().setFromSphericalCoords(1, MathUtils.degToRad(90 - elevation), MathUtils.degToRad(180 - bearing));
}

/** The sun rises in the east at 6, stands in the south at 12 and sets in the west at 18. */
export function daylightAt(hours: number): Daylight {
  const elevation = NOON_ELEVATION * Math.sin((Math.PI * (hours - 6)) / 12);
  const bearing = 15 * hours;
  const next = PALETTES.findIndex(([at]) => at >= elevation);
  const [[low, from], [high, to]] = [PALETTES[Math.max(next, 1) - 1], PALETTES[Math.max(next, 1)]];
  const share = Math.max((elevation - low) / (high - low), 0);
  const colorOf = ([hex, brightness]: Shade): Color => new Color(hex).multiplyScalar(brightness);
  const blend = (name: keyof Palette): Color => colorOf(from[name]).lerp(colorOf(to[name]), share);
  return {
    sun: toward(bearing, elevation),
    toLight: elevation < -3 ? toward(MOON.bearing, MOON.elevation) : toward(bearing, Math.max(elevation, LOWEST_LIGHT)),
    light: blend('light'),
    zenith: blend('zenith'),
    horizon: blend('horizon'),
    glow: blend('glow'),
    cloud: blend('cloud'),
    fill: blend('fill'),
    bounce: blend('bounce'),
    night: 1 - MathUtils.smoothstep(elevation, -12, -3),
  };
}
