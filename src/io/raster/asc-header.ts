import { quote } from '../../values/quote.js';
import { errorAt, parseNumber } from './asc-text.js';
import { checkImageSize, type Georeference } from './stored-image.js';

const KEYS: ReadonlyMap<string, string> = /* @__PURE__ */ new Map([
  ['ncols', 'ncols'],
  ['nrows', 'nrows'],
  ['xllcorner', 'xllcorner'],
  ['yllcorner', 'yllcorner'],
  ['xllcenter', 'xllcenter'],
  ['yllcenter', 'yllcenter'],
  ['xllcentre', 'xllcenter'],
  ['yllcentre', 'yllcenter'],
  ['cellsize', 'cellsize'],
  ['dx', 'dx'],
  ['dy', 'dy'],
  ['nodata_value', 'nodata_value'],
  ['nodata', 'nodata_value'],
]);
const LAYOUT =
  'An Esri ASCII grid starts with ncols, nrows, xllcorner, yllcorner, cellsize and, optionally, NODATA_value.';

export interface AscHeader {
  readonly width: number;
  readonly height: number;
  readonly nodata?: number;
  readonly georeference: Georeference;
  /** Where the values start in the text. */
  readonly end: number;
}

interface Entry {
  readonly word: string;
  readonly value: number;
  readonly position: number;
}

function readEntries(text: string): { entries: Map<string, Entry>; end: number } {
  const entries = new Map<string, Entry>();
  const filler = /[\s";,]*(#[^\r\n]*)?/y;
  const pair = /([a-z_][^\s";,:=]*)[ \t\xa0";,:=]*([^\s";]{0,100})/iy;
  for (let end = 0; ; end = pair.lastIndex) {
    filler.lastIndex = end;
    while (filler.exec(text)?.[1] !== undefined);
    const position = filler.lastIndex;
    pair.lastIndex = position;
    const match = pair.exec(text);
    // The first value may be a word such as "nan".
    if (!match || parseNumber(match[1]) !== undefined) return { entries, end: position };
    const key = KEYS.get(match[1].toLowerCase());
    if (!key) throw errorAt(text, position, `${quote(match[1])} is no header key. ${LAYOUT}`);
    if (entries.has(key)) throw errorAt(text, position, `${key} is given twice. Remove one.`);
    const word = match[2].replace(/,+$/, '');
    const value = parseNumber(word);
    if (value === undefined || (key !== 'nodata_value' && !Number.isFinite(value))) {
      throw errorAt(text, position, `${key} is ${quote(word)}; it must be a number.`);
    }
    entries.set(key, { word, value, position });
  }
}

export function readAscHeader(text: string): AscHeader {
  const { entries, end } = readEntries(text);
  const positive = (key: string, whole: boolean): number => {
    const entry = entries.get(key);
    if (!entry) throw errorAt(text, end, `the header ends without ${key}. ${LAYOUT}`);
    if (entry.value > 0 && (!whole || Number.isInteger(entry.value))) return entry.value;
    throw errorAt(
      text,
      entry.position,
      `${key} is ${entry.word}; it must be a ${whole ? 'whole ' : ''}number above zero.`,
    );
  };
  const width = positive('ncols', true);
  const height = positive('nrows', true);
  checkImageSize(width, height);
  const square = !entries.has('dx') && !entries.has('dy');
  const across = positive(square ? 'cellsize' : 'dx', false);
  const down = positive(square ? 'cellsize' : 'dy', false);
  const middle = (axis: string, cells: number, size: number): number => {
    const first = entries.get(`${axis}llcenter`);
    if (first) return first.value + ((cells - 1) * size) / 2;
    return (entries.get(`${axis}llcorner`)?.value ?? 0) + (cells * size) / 2;
  };
  const center = [middle('x', width, across), middle('y', height, down)] as const;
  const georeference = { pixelSize: [across, down], center, unit: 'unstated' } as const;
  return { width, height, nodata: entries.get('nodata_value')?.value, georeference, end };
}
