// What closes a hole. Its corners are hidden within the frame, so it need not know the hole's shape.

import { hashInteger } from '../../math/hash.js';
import type { Vec2 } from '../../values/box.js';
import type { ChunkWriter } from '../bricks/chunk-writer.js';
import type { Form } from '../bricks/layout.js';
import { type ColorName, colorIndex } from '../palette.js';
import type { Placed } from './place.js';

/** A straight piece between two places in the hole's plane. `through` is the offset of its middle. */
type Bar = (
  from: Vec2,
  to: Vec2,
  width: number,
  thickness: number,
  color: ColorName | number,
  form?: Form,
  through?: number,
) => void;
type Fitting = (bar: Bar, half: number, low: number, high: number, placed: Placed) => void;

/** The middles of equal parts of a range, each about `step` long. */
function middles(from: number, to: number, step: number): number[] {
  const count = Math.max(Math.round((to - from) / step), 1);
  return Array.from({ length: count }, (_, at) => from + ((to - from) * (at + 0.5)) / count);
}

/** The borders between such parts. */
function borders(from: number, to: number, step: number): number[] {
  const places = middles(from, to, step);
  return places.slice(1).map((place, at) => (place + places[at]) / 2);
}

const FITTINGS: Record<Placed['fitting'], Fitting> = {
  none() {},
  glass(bar, half, low, high) {
    bar([-half, (low + high) / 2], [half, (low + high) / 2], high - low, 0.03, 'glass', 'glass');
    for (const x of borders(-half, half, 0.42)) bar([x, low], [x, high], 0.06, 0.11, 'oak');
    for (const y of borders(low, high, 0.48)) bar([-half, y], [half, y], 0.05, 0.08, 'oak');
  },
  /** They stand open against the left face, which is a house's outer one. */
  shutters(bar, half, low, high, placed) {
    FITTINGS.glass(bar, half, low, high, placed);
    const [color, face] = [placed.span.stonework.shutterColor, placed.depth / 2 + 0.1];
    const [near, far, bottom, top] = [half + 0.03, 1.9 * half, Math.max(low, 0) + 0.02, high - 0.06];
    const planks = middles(near, far, 0.14 + 0.02 * half);
    for (const side of [-1, 1]) {
      for (const x of planks)
        bar([side * x, bottom], [side * x, top], (far - near) / planks.length, 0.045, color, 'timber', face);
      for (const y of middles(bottom, top, 0.6))
        bar([side * near, y], [side * far, y], 0.07, 0.03, color, 'timber', face + 0.03);
    }
  },
  door(bar, half, low, high) {
    const planks = middles(-half, half, 0.2 + 0.02 * half);
    for (const x of planks) bar([x, low], [x, high], (2 * half) / planks.length + 0.025, 0.09, 'oak');
    for (const y of middles(Math.max(low, 0), high, 1)) bar([-half, y], [half, y], 0.09, 0.15, 'walnut');
  },
  /** It is drawn up, clear of anyone's head. */
  portcullis(bar, half, _, high) {
    const low = Math.max(0.66 * high, Math.min(2.3, high - 0.3));
    for (const x of middles(-half, half, 0.36)) bar([x, low], [x, high], 0.09, 0.09, 'walnut');
    for (const y of middles(low + 0.15, high, 0.36)) bar([-half, y], [half, y], 0.08, 0.07, 'walnut', 'timber', 0.06);
  },
};

/** Writes into a bed in the hole's plane, and gives the colour that it has from afar. */
export function layFitting(writer: ChunkWriter, placed: Placed, seed: number): number {
  const { fitting, width, height, sill, foot } = placed;
  let count = 0;
  const bar: Bar = ([from, offset], [to, endOffset], across, depth, color, form = 'timber', y = 0) =>
    writer.row({
      seed: hashInteger(seed, count++),
      color: colorIndex(color),
      form,
      from,
      offset,
      to,
      endOffset,
      y,
      height: across,
      depth,
    });
  const low = foot === undefined ? -0.04 : Math.max(foot - sill, height - 15.5);
  FITTINGS[fitting](bar, width / 2 + 0.04, low, height + 0.04, placed);
  return colorIndex(fitting === 'door' ? 'oak' : 'glass');
}
