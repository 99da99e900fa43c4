import { clamp } from 'worldloom/math';

/** What a slider spans. */
export interface Scale {
  low: number;
  high: number;
  /** Equal lengths of track are equal ratios. `low` must then be above zero. */
  log?: boolean;
  /** Default: about a two-hundredth of the span, or two or three figures on a logarithmic track. */
  step?: number;
}

/** How far along the track a value lies, from 0 to 1. */
export function fractionOf({ low, high, log }: Scale, value: number): number {
  const within = clamp(value, low, high);
  return (log ? Math.log(within / low) / Math.log(high / low) : (within - low) / (high - low)) || 0;
}

function stepNear({ low, high, log, step }: Scale, value: number): number {
  if (step && !log) return step;
  const rough = log ? Math.max(value, low) / 25 : (high - low) / 100;
  const power = 10 ** Math.floor(Math.log10(rough) + 1e-9);
  return Math.max(step ?? 0, rough >= 5 * power ? 5 * power : power);
}

/** Without the noise of binary fractions, so that the document holds 0.3 and not 0.30000000000000004. */
export function tidy(value: number): number {
  return Number(value.toPrecision(14)) + 0;
}

function rounded(scale: Scale, value: number): number {
  const step = stepNear(scale, value);
  return tidy(Math.round(value / step) * step);
}

/** The round value at a place on the track. */
export function valueAt(scale: Scale, fraction: number): number {
  const { low, high, log } = scale;
  if (fraction <= 0 || fraction >= 1) return fraction <= 0 ? low : high;
  return clamp(rounded(scale, log ? low * (high / low) ** fraction : low + (high - low) * fraction), low, high);
}

/** The value some steps up or down. It may leave the track. */
export function stepped(scale: Scale, value: number, steps: number): number {
  const step = stepNear(scale, value);
  return tidy((Math.round(value / step) + steps) * step);
}
