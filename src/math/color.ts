import { pow } from './exponential.js';
import { clamp } from './scalar.js';

/** Linear red, green and blue, each from 0 to 1. */
export type Color = readonly [red: number, green: number, blue: number];

/** Decodes one sRGB channel, from 0 to 1, as linear. */
export function srgbToLinear(value: number): number {
  return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

/** Encodes one linear channel, from 0 to 1, as sRGB. */
export function linearToSrgb(value: number): number {
  const linear = clamp(value, 0, 1);
  return linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

export const HEX_COLOR = /^#[\da-f]{6}$/i;

/** The linear colour of an sRGB `#rrggbb` string. */
export function hexColor(hex: string): Color {
  const channel = (at: number): number => srgbToLinear(Number.parseInt(hex.slice(at, at + 2), 16) / 255);
  return [channel(1), channel(3), channel(5)];
}

/** The sRGB `#rrggbb` string of a linear colour. */
export function toHexColor(color: Color): string {
  const digits = color.map((linear) =>
    Math.round(255 * linearToSrgb(linear))
      .toString(16)
      .padStart(2, '0'),
  );
  return `#${digits.join('')}`;
}
