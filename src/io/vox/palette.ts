// Colours, and materials as far as a block can show them.

import { clamp } from '../../math/scalar.js';
import { type ChunkReader, encodeChunk } from './chunks.js';
import { PALETTE_SIZE, type VoxColor } from './scene.js';

export type Finish = Omit<VoxColor, 'color'>;

/** What MagicaVoxel gives a new material. */
const DEFAULT_ROUGHNESS = 0.1;
/** A path tracer shows clear glass by what it bends and reflects. Blended, it would vanish. */
const LEAST_OPACITY = 0.1;
/** The kinds of material, by their numbers in the old MATT chunk. */
const OLD_TYPES = ['_diffuse', '_metal', '_glass', '_emit'];

export function toHex(channels: ArrayLike<number>): string {
  return `#${Array.from(channels, (channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

function fromHex(color: string): number[] {
  return [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));
}

/**
 * The colours of a file with no palette: the six-level colour cube from white down, without black, and then ramps of
 * red, green, blue and grey through the ten levels of sixteen that the cube misses.
 */
export function defaultColors(): string[] {
  const sixteenths = Array.from({ length: 16 }, (_, step) => 255 - 17 * step);
  const cube = sixteenths.filter((level) => level % 51 === 0);
  const between = sixteenths.filter((level) => level % 51 !== 0);
  const ramps = [0b100, 0b010, 0b001, 0b111].flatMap((lit) =>
    between.map((level) => [4, 2, 1].map((bit) => (lit & bit ? level : 0))),
  );
  const mixes = cube.flatMap((red) => cube.flatMap((green) => cube.map((blue) => [red, green, blue])));
  return [...mixes.slice(0, -1), ...ramps].map(toHex);
}

/** Alpha is passed over, as MagicaVoxel passes over it. */
export function readColors(chunk: ChunkReader): string[] {
  return Array.from({ length: PALETTE_SIZE }, () => toHex(chunk.bytes(4).subarray(0, 3)));
}

/** Files give six digits, and a value that has been taken from 1 should come back the same. */
function share(value: number): number {
  return Math.round(clamp(value, 0, 1) * 1e6) / 1e6;
}

function finishOf(type: string | undefined, numberAt: (key: string) => number | undefined): Finish {
  // Older versions have one weight, whose meaning follows the type. Newer ones name each, and may mix them.
  const amount = (kinds: readonly string[], ...keys: string[]): number => {
    const named = keys.map(numberAt).find((value) => value !== undefined);
    if (type === '_blend') return share(named ?? 0);
    return kinds.includes(type ?? '') ? share(named ?? numberAt('_weight') ?? 0) : 0;
  };
  const metallic = amount(['_metal'], '_metal');
  const clear = amount(['_glass', '_media'], '_trans', '_alpha');
  const glow = share(amount(['_emit'], '_emit') * (1 + Math.max(0, numberAt('_flux') ?? 0)));
  const glossy = type === '_metal' || type === '_glass' || type === '_blend';
  const roughness = glossy ? share(numberAt('_rough') ?? DEFAULT_ROUGHNESS) : 1;
  return {
    ...(metallic > 0 && { metallic }),
    ...(roughness < 1 && { roughness }),
    ...(clear > 0 && { opacity: Math.max(LEAST_OPACITY, share(1 - clear)) }),
    ...(glow > 0 && { glow }),
  };
}

/** A MATL chunk, or an old MATT chunk: the number of a colour, and its material. */
export function readMaterial(chunk: ChunkReader): [number, Finish] {
  const color = chunk.integer();
  const finite = (value: number): number | undefined => (Number.isFinite(value) ? value : undefined);
  if (chunk.id === 'MATL') {
    const entries = chunk.dictionary();
    // A program that prints numbers by its locale may write a decimal comma.
    const numberAt = (key: string): number | undefined =>
      finite(Number.parseFloat(entries.get(key)?.replace(',', '.') ?? ''));
    return [color, finishOf(entries.get('_type'), numberAt)];
  }
  const type = OLD_TYPES[chunk.integer()];
  const values: Record<string, number> = { _weight: chunk.float() };
  const present = chunk.integer();
  for (const [bit, key] of ['_plastic', '_rough'].entries()) if (present & (1 << bit)) values[key] = chunk.float();
  return [color, finishOf(type, (key) => finite(values[key]))];
}

function encodeMaterial({ metallic = 0, roughness = 1, opacity = 1, glow = 0 }: Finish, index: number): Uint8Array[] {
  const clear = share(1 - opacity);
  const amounts = { _metal: share(metallic), _glass: clear, _emit: share(glow) };
  const used = Object.entries(amounts).filter(([, amount]) => amount > 0);
  if (used.length === 0 && roughness === 1) return [];
  const mixed = used.length > 1 || (glow > 0 && roughness < 1);
  const [type, weight] = mixed ? ['_blend'] : (used[0] ?? ['_metal', 0]);
  const entries = {
    _type: type,
    _weight: weight,
    _rough: share(roughness),
    _metal: amounts._metal || undefined,
    _trans: clear || undefined,
    _alpha: clear || undefined,
    _emit: amounts._emit || undefined,
  };
  return encodeChunk('MATL', [index + 1, entries]);
}

export function encodePalette(palette: readonly VoxColor[]): Uint8Array[] {
  const colors = new Uint8Array(4 * (PALETTE_SIZE + 1));
  for (const [index, unused] of defaultColors().entries())
    colors.set([...fromHex(palette[index]?.color ?? unused), 255], 4 * index);
  return [...encodeChunk('RGBA', [colors]), ...palette.flatMap(encodeMaterial)];
}
