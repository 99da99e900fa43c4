// Values that the seed picks, such as { $random: [3, 9] }.

import { z } from 'zod';
import { hashSeed, hashString, unitFloat } from '../math/hash.js';
import { isRecord } from '../values/records.js';
import { lazy } from '../values/value.js';
import type { ParsedDocument } from './parse-document.js';
import { formatPath, type Path } from './references.js';
import { isWithin, type Locator, noting } from './source.js';
import { validateAt } from './validate.js';

/** Where a drawn value stands, and the values that stand for all that any seed could draw. */
export interface DrawnValue {
  readonly path: Path;
  /** The same array wherever one draw is used. */
  readonly extremes: readonly ParsedDocument[];
  /** Which parameters brought it here. */
  readonly notes?: readonly (() => string)[];
}

/** A value with the draws in it. */
export interface Drawn extends ParsedDocument {
  readonly draws: readonly DrawnValue[];
}

/** With more draws than this in one value, they are tried only all together. */
const MOST_TRIED_SINGLY = 32;
const MAY_BE_DRAWN = 'Some seeds would draw this.';

export const drawSchema = /* @__PURE__ */ lazy(() => {
  const range = (end: z.ZodNumber, description: string): z.ZodOptional<z.ZodTuple<[z.ZodNumber, z.ZodNumber], null>> =>
    z
      .tuple([end, end])
      .refine(([low, high]) => low <= high, 'the lower number must come first')
      .optional()
      .meta({ description });
  return z
    .strictObject({
      $random: range(z.number(), 'The seed draws a number from [low, high].'),
      $integer: range(z.int(), 'The seed draws a whole number from [low, high], both included.'),
      $choice: z.array(z.unknown()).min(1).optional().meta({ description: 'The seed picks one of these.' }),
    })
    .refine((draw) => Object.keys(draw).length === 1, 'a draw has one of $random, $integer and $choice, with a list');
});

export function isDraw(value: unknown): boolean {
  return isRecord(value) && Object.keys(value).some((key) => /^\$(?!schema$)\p{L}{2}/u.test(key));
}

/** From 0 up to 1. */
export function chanceOf(seed: string, salt: string, path: Path): number {
  return unitFloat(hashString(hashSeed(seed, salt), `draw ${formatPath(path)}`));
}

/** The part of a value at a path. */
export function within({ data, locate, draws }: Drawn, path: Path): Drawn {
  return {
    data: path.reduce<unknown>((value, step) => (value as Record<string, unknown> | undefined)?.[step], data),
    locate: (rest, what) => locate([...path, ...rest], what),
    draws: draws
      .filter((draw) => isWithin(draw.path, path))
      .map((draw) => ({ ...draw, path: draw.path.slice(path.length) })),
  };
}

function replaced(data: unknown, [step, ...rest]: Path, value: unknown): unknown {
  if (step === undefined) return value;
  if (Array.isArray(data)) return data.with(Number(step), replaced(data[Number(step)], rest, value));
  return isRecord(data) ? { ...data, [step]: replaced(data[step], rest, value) } : data;
}

function withExtremes(value: Drawn, choose: (extremes: DrawnValue['extremes']) => number): ParsedDocument {
  const chosen = value.draws.map(({ path, extremes, notes = [] }) => {
    const { data, locate } = extremes[Math.min(choose(extremes), extremes.length - 1)];
    return { path, extreme: { data, locate: notes.reduce(noting, locate) } };
  });
  return {
    data: chosen.reduce((data, { path, extreme }) => replaced(data, path, extreme.data), value.data),
    locate(path, what) {
      const drawn = what ? undefined : chosen.find((each) => isWithin(path, each.path));
      return drawn ? drawn.extreme.locate(path.slice(drawn.path.length)) : value.locate(path, what);
    },
  };
}

/** The value with all its draws at their first extreme, then all at their second, and so on. */
function* together(value: Drawn): Generator<ParsedDocument> {
  const most = value.draws.reduce((most, draw) => Math.max(most, draw.extremes.length), 0);
  for (let index = 0; index < most; index++) yield withExtremes(value, () => index);
}

/** Versions of a value that are the same for every seed. If a schema takes them all, it takes any draw. */
export function* extremesOf(value: Drawn): Generator<ParsedDocument> {
  yield* together(value);
  const distinct = new Set(value.draws.map((draw) => draw.extremes));
  if (distinct.size < 2 || value.draws.length > MOST_TRIED_SINGLY) return;
  // One high among lows finds a pair such as [low, high] whose two draws overlap.
  for (const single of distinct) {
    for (const [own, others] of [
      [1, 0],
      [0, 1],
    ])
      yield withExtremes(value, (extremes) => (extremes === single ? own : others));
  }
}

/** Makes a draw, whose own numbers or choices are already resolved. It stands at `at` in its document. */
export function draw(written: Drawn, chance: number, at: Path): Drawn {
  const check = (value: ParsedDocument): z.output<ReturnType<typeof drawSchema>> => validateAt(drawSchema(), value, at);
  const ends = [...extremesOf(written)].map(check);
  const { $random, $integer, $choice } = check(written);
  if ($choice) {
    const single = !Array.isArray((written.data as Record<string, unknown>).$choice);
    const options = $choice.map((_, index) => within(written, single ? ['$choice'] : ['$choice', index]));
    const all = options.flatMap((option) => (option.draws.length > 0 ? [...together(option)] : [option]));
    const extremes = all.map(({ data, locate }) => ({ data, locate: noting(locate, () => MAY_BE_DRAWN) }));
    return { ...options[Math.floor(chance * options.length)], draws: [{ path: [], extremes }] };
  }
  const [low, high] = ($random ?? $integer) as [number, number];
  const limits = ends.length > 0 ? ends.flatMap((end) => end.$random ?? end.$integer ?? []) : [low, high];
  const [least, most] = [Math.min(...limits), Math.max(...limits)];
  const locate: Locator = () => written.locate([]);
  const extremes = [least, most].map((data) => ({ data, locate: noting(locate, () => MAY_BE_DRAWN) }));
  if ($random && Number.isInteger(least) && least < most) {
    const advice = 'To draw a whole number, write $integer in place of $random.';
    extremes.push({ data: least + Math.min(1, most - least) / 2, locate: noting(locate, () => advice) });
  }
  const data = $random ? low * (1 - chance) + high * chance : low + Math.floor(chance * (high - low + 1));
  return { data: Math.max(low, Math.min(high, data)), locate, draws: [{ path: [], extremes }] };
}
