// Esri ASCII grids: a header of keys and values, then the heights from the north-west, in lines of any length.

import { checkLimit, formatCount } from '../../values/limits.js';
import { WorldloomError } from '../../values/problem.js';
import { quote } from '../../values/quote.js';
import { decodeText } from '../../values/text.js';
import { type AscHeader, readAscHeader } from './asc-header.js';
import { errorAt, lineAt, numberBetween, scanWords } from './asc-text.js';
import type { StoredImage } from './stored-image.js';

/** A comma that cannot be a separator of thousands, which follows one to three digits and leads exactly three. */
const DECIMAL_COMMA = /\d,(?!\d{3}(?!\d))\d|(\d{4}|\b0),\d/;

/** The first line that holds another count of values than a row, if the file keeps one row to a line. */
function describeOddLine(
  text: string,
  { width, end }: AscHeader,
  commasSeparate: boolean,
): { hint: string; line?: number } {
  const lines = /[^\r\n]+/g;
  lines.lastIndex = end;
  let odd: { position: number; count: number } | undefined;
  let anyRow = false;
  for (let match = lines.exec(text); match && !(odd && anyRow); match = lines.exec(text)) {
    const count = scanWords(match[0], 0, commasSeparate);
    if (count === width) anyRow = true;
    else if (count > 0) odd ??= { position: match.index, count };
  }
  if (!odd || !anyRow) return { hint: 'Check ncols and nrows, and that the file is whole.' };
  const line = lineAt(text, odd.position);
  return { hint: `Line ${line} has ${formatCount(odd.count)} where a row has ${formatCount(width)}.`, line };
}

/** Whether commas separate values or are decimal points. Only one of the two can give the count in the header. */
function chooseCommas(text: string, header: AscHeader): boolean {
  const wanted = header.width * header.height;
  const joined = scanWords(text, header.end, false);
  const split = text.includes(',', header.end) ? scanWords(text, header.end, true) : joined;
  if (split === wanted || joined === wanted) return split === wanted;

  const commasSeparate = Math.abs(split - wanted) < Math.abs(joined - wanted);
  const found = commasSeparate ? split : joined;
  const promise = `The header promises ${formatCount(wanted)} values (${header.width} by ${header.height})`;
  const { hint, line } = describeOddLine(text, header, commasSeparate);
  throw new WorldloomError('INVALID_FILE', `${promise}, but the file has ${formatCount(found)}. ${hint}`, {
    wanted,
    found,
    line,
  });
}

/** A comma within a value is a decimal point only if the file shows that it cannot be grouping thousands. */
function checkDecimalCommas(text: string, header: AscHeader, commasSeparate: boolean): void {
  const numbers = commasSeparate ? text.slice(0, header.end) : text;
  const comma = numbers.search(/\d,\d/);
  if (comma < 0 || (DECIMAL_COMMA.test(numbers) && !/\d,\d{3}\.\d/.test(numbers))) return;
  const from = Math.max(comma - 2, 0);
  const word = /\d+,[\d,.]+/.exec(numbers.slice(from, comma + 30))?.[0] ?? '';
  const cause = `the comma in ${quote(word)} may be a decimal point or may separate thousands.`;
  throw errorAt(
    text,
    comma,
    `${cause} Save the file with decimal points and no separators of thousands.`,
    'AMBIGUOUS_FILE',
  );
}

export function decodeAsc(bytes: Uint8Array): StoredImage {
  checkLimit('gridTextBytes', bytes.length, 'bytes of text', 'Convert it to a GeoTIFF.');
  const text = decodeText(bytes);
  const header = readAscHeader(text);
  const { width, height, nodata, georeference } = header;
  const commasSeparate = chooseCommas(text, header);
  checkDecimalCommas(text, header, commasSeparate);

  const values = new Float64Array(width * height);
  let whole = true;
  scanWords(text, header.end, commasSeparate, (start, end, index) => {
    const value = numberBetween(text, start, end);
    if (value === undefined) {
      const advice = 'Write heights as plain numbers, and missing ones as the NODATA_value.';
      throw errorAt(text, start, `${quote(text.slice(start, end))} is not a number. ${advice}`);
    }
    if (value !== (value | 0)) whole = false;
    values[index] = value;
  });
  const samples = whole ? new Int32Array(values) : values;
  const encoding = whole ? 'int32' : 'float64';
  return { width, height, channels: 1, samples, encoding, metric: true, nodata, georeference, warnings: [] };
}
