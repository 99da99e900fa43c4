import { contentHash } from '../../math/content-hash.js';
import { lerp } from '../../math/scalar.js';
import { type Box, padBox, uniteBoxes, type Vec2 } from '../../values/box.js';
import { checkKeys } from '../../values/check-keys.js';
import { boxOfExtent } from '../../values/extents.js';
import type { Field } from '../../values/field.js';
import { intervalOf } from '../../values/intervals.js';
import type { Extent } from '../../values/mesh.js';
import { boxOfSamples, type Lattice, type Samples, toPositions } from '../../values/samples.js';
import { checkStrokes } from './check-strokes.js';
import { SampleBins } from './sample-bins.js';
import { type Smoothed, smoothedReader, smoothingMargin, smoothUnder } from './smoothing.js';
import { type Stroke, StrokeIndex } from './strokes.js';

/** Options of `brushField`. */
export interface BrushOptions {
  /** What is painted over. Without a `key`, it is taken never to change. */
  input: Pick<Field, 'sample'> & Partial<Pick<Field, 'key' | 'interval' | 'spacing'>>;
  /** Each is painted over those before it. */
  strokes: readonly Stroke[];
  /** @internal Remembers the work of smoothing strokes from one field to the next. */
  cached?: (key: string, compute: () => Smoothed) => Smoothed;
}

/** Rounding over many strokes can take a value a little past the sum of their effects. */
const SLACK = 1e-9;

class Brush {
  private readonly index: StrokeIndex;
  private readonly hashes: string[] = [];
  private readonly readers = new Map<number, (x: number, z: number) => number>();
  private whole: Box | undefined;

  constructor(private readonly options: BrushOptions) {
    this.index = new StrokeIndex(options.strokes);
  }

  /** The field after its first `count` strokes. */
  sample(samples: Samples, count?: number): Float64Array {
    const box = boxOfSamples(samples);
    const reaching = this.index.reaching(box, count);
    for (const index of this.withSources(reaching, (each) => this.readers.has(each))) this.prepare(index);
    const values = this.options.input.sample(samples);
    if (reaching.length === 0) return values;
    const positions = toPositions(samples);
    const unpainted = reaching.some((index) => this.options.strokes[index].erase) ? values.slice() : values;
    const bins = new SampleBins(positions, box);
    const { covered, weights } = bins;
    for (const index of reaching) {
      const stroke = this.options.strokes[index];
      const { add, set } = stroke;
      const smoothed = this.readers.get(index);
      for (let at = 0, end = bins.cover(stroke); at < end; at++) {
        const row = covered[at];
        if (add !== undefined) values[row] += add * weights[row];
        else if (smoothed) values[row] = lerp(values[row], smoothed(positions.x[row], positions.z[row]), weights[row]);
        else values[row] = lerp(values[row], set ?? unpainted[row], weights[row]);
      }
    }
    return values;
  }

  /** Where no stroke reaches, it is the input's own. */
  key(box: Box, count?: number): string {
    const below = this.options.input.key?.(box) ?? '';
    const reaching = this.index.reaching(box, count);
    if (reaching.length === 0) return below;
    for (const index of this.withSources(reaching, (each) => each in this.hashes)) this.hashOf(index);
    return contentHash('brush 1', below, reaching.map((index) => this.hashOf(index)).join(''));
  }

  interval(region: Extent, lattice?: Lattice): Vec2 {
    const { input, strokes } = this.options;
    let reaching = this.index.reaching(boxOfExtent(region)).map((index) => strokes[index]);
    let [low, high] = intervalOf(input, region, lattice);
    if (reaching.length === 0) return [low, high];
    if (reaching.some(({ smooth }) => smooth)) {
      // Smoothing may carry a value here from under any stroke.
      this.whole ??= strokes.map((_, index) => this.readBox(index)).reduce(uniteBoxes);
      const [west, north, east, south] = this.whole;
      const [least, most] = intervalOf(input, { min: [west, 0, north], max: [east, 0, south] });
      [low, high, reaching] = [Math.min(low, least), Math.max(high, most), [...strokes]];
    }
    for (const { add = 0, set, strength = 1 } of reaching) {
      low = Math.min(low + Math.min(add * strength, 0), set ?? Infinity);
      high = Math.max(high + Math.max(add * strength, 0), set ?? -Infinity);
    }
    const slack = SLACK * Math.max(Math.abs(low), Math.abs(high));
    return [low - slack, high + slack];
  }

  private readBox(index: number): Box {
    return padBox(this.index.boxes[index], smoothingMargin(this.options.strokes[index]));
  }

  /**
   * The smoothing strokes among these that are not done, with those that they read in turn, earliest first. A chain of
   * them may be thousands long, so it is not followed by recursion.
   */
  private withSources(indices: readonly number[], isDone: (index: number) => boolean): number[] {
    const isWanted = (index: number): boolean => this.options.strokes[index].smooth === true && !isDone(index);
    const wanted = new Set(indices.filter(isWanted));
    for (const index of wanted)
      for (const source of this.index.reaching(this.readBox(index), index)) if (isWanted(source)) wanted.add(source);
    return [...wanted].sort((a, b) => a - b);
  }

  private hashOf(index: number): string {
    const { add, set, smooth, radius, strength = 1, hardness = 0, through } = this.options.strokes[index];
    this.hashes[index] ??= contentHash(
      [add, set, radius, strength, hardness, through],
      smooth ? this.key(this.readBox(index), index) : undefined,
    );
    return this.hashes[index];
  }

  private prepare(index: number): void {
    const { strokes, cached } = this.options;
    const compute = (): Smoothed => smoothUnder(strokes[index], (positions) => this.sample(positions, index));
    this.readers.set(index, smoothedReader(strokes[index], cached ? cached(this.hashOf(index), compute) : compute()));
  }
}

/**
 * A field with strokes of a round brush painted over it. A stroke changes values and keys only within its radius.
 *
 * @example
 * const ridge = { add: 6, radius: 20, through: [[0, 0], [80, 30]] } as const;
 * const heights = brushField({ input: constantField(0), strokes: [ridge] }).sample(lattice);
 */
export function brushField(options: BrushOptions): Field {
  checkKeys(options, 'input strokes cached');
  checkStrokes(options.strokes);
  const brush = new Brush(options);
  return {
    kind: 'field',
    spacing: options.input.spacing,
    sample: (samples) => brush.sample(samples),
    key: (box) => brush.key(box),
    interval: (region, lattice) => brush.interval(region, lattice),
  };
}
