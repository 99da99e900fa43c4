// Colours for the values of a field.

type Rgb = readonly [number, number, number];

/** Dark to light, so that it reads in grey too. */
const RISING: readonly Rgb[] = [
  [38, 24, 84],
  [45, 92, 150],
  [36, 160, 140],
  [150, 208, 80],
  [255, 236, 130],
];
/** For values on both sides of zero, which is the pale middle. */
const SIGNED: readonly Rgb[] = [
  [24, 58, 130],
  [88, 156, 208],
  [244, 238, 224],
  [232, 140, 70],
  [150, 30, 40],
];
const NO_VALUE: Rgb = [110, 110, 110];

export interface Ramp {
  readonly low: number;
  readonly high: number;
}

/** Over the finite values. Undefined if there is none. */
export function rampOf(values: Float64Array): Ramp | undefined {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) if (Number.isFinite(value)) [low, high] = [Math.min(low, value), Math.max(high, value)];
  return low <= high ? { low, high } : undefined;
}

/** A small dip past zero, as in heights beside a sea, is not worth half of the colours. */
function isSigned({ low, high }: Ramp): boolean {
  return Math.min(-low, high) > 0.1 * (high - low);
}

function colorOf(ramp: Ramp | undefined, value: number): Rgb {
  if (!ramp || Number.isNaN(value)) return NO_VALUE;
  const { low, high } = ramp;
  const signed = isSigned(ramp);
  const share = signed
    ? 0.5 + (0.5 * value) / (value < 0 ? -low : high)
    : high > low
      ? (value - low) / (high - low)
      : 0.5;
  const colors = signed ? SIGNED : RISING;
  const at = Math.min(Math.max(share, 0), 1) * (colors.length - 1);
  const first = Math.min(Math.floor(at), colors.length - 2);
  const mix = (channel: number): number =>
    Math.round(colors[first][channel] + (at - first) * (colors[first + 1][channel] - colors[first][channel]));
  return [mix(0), mix(1), mix(2)];
}

/** Four sRGB bytes for each value. */
export function paint(values: Float64Array, ramp: Ramp | undefined): Uint8Array {
  const bytes = new Uint8Array(4 * values.length).fill(255);
  for (const [index, value] of values.entries()) bytes.set(colorOf(ramp, value), 4 * index);
  return bytes;
}

export function gradientOf(ramp: Ramp): string {
  const stops = Array.from({ length: 25 }, (_, at) => colorOf(ramp, ramp.low + ((ramp.high - ramp.low) * at) / 24));
  return `linear-gradient(to right, ${stops.map((color) => `rgb(${color.join(' ')})`).join(', ')})`;
}
