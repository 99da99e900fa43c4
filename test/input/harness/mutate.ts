// Each mutation takes a valid input and a `Random`, and gives a copy with a few faults.

export const pick = (random, list) => list[random.integer(0, list.length - 1)];

const WORDS = [0, 1, 2, -1, 127, 255, 256, 2048, 12_000, 65_535, 65_536, 5e7, 0x0fffffff, 0x7fffffff, -0x80000000];
/** As float32: NaN, infinity, the largest and the least. */
const FLOAT_WORDS = [0x7fc00000, 0x7f800000, 0x7f7fffff, 1];
const NUMBERS = [
  0,
  -0,
  1,
  2,
  3,
  -1,
  0.5,
  1e-9,
  1e-300,
  255,
  4000,
  65_536,
  1e6,
  5e7,
  2 ** 31,
  2 ** 32,
  1e10,
  2 ** 53,
  1e39,
  1e308,
  -1e9,
  -1e308,
];
const NAMES = [
  '',
  ' ',
  '__proto__',
  'constructor',
  'toString',
  'length',
  '$',
  '$x',
  '.',
  '/',
  'a.b',
  '\0',
  '\ud83d',
  '%',
  'é',
];
const SHAPES = [
  null,
  true,
  false,
  [],
  [0],
  [[]],
  [null],
  [1, 2, 3],
  ['a'],
  {},
  { index: 0 },
  { toString: 0, valueOf: 0 },
];
const SIGNS = [
  ...'()[]{}<>:,;*-+.#/\\&"\'\n\t 0e%!|=$?\0\ud83d',
  '->',
  '- ',
  ': ',
  '..',
  '/*',
  '&a ',
  '*a',
  '<<: ',
  '!!set ',
  '!!binary ',
  '---\n',
];

/** A bit, a byte, a word in either order, or a stretch lost or repeated. Half fall in the first 300, where headers are. */
export function mutateBytes(original, random) {
  let bytes = Buffer.from(original);
  for (let faults = random.integer(1, 3); faults > 0 && bytes.length > 4; faults--) {
    const kind = random.integer(0, 8);
    const at = random.integer(0, Math.min(bytes.length - 4, pick(random, [300, Infinity])));
    if (kind < 2) bytes[at] ^= 1 << random.integer(0, 7);
    else if (kind < 4) bytes[at] = pick(random, [0, 1, 255, random.integer(0, 255)]);
    else if (kind < 7) bytes[pick(random, ['writeInt32LE', 'writeInt32BE'])](pick(random, WORDS), at);
    else if (kind < 8) bytes.writeInt32LE(pick(random, FLOAT_WORDS), at & ~3);
    else bytes = Buffer.concat([bytes.subarray(0, at), bytes.subarray(Math.max(0, at + random.integer(-16, 16)))]);
  }
  return bytes;
}

export const oddWord = (random) => pick(random, WORDS) >>> 0;

/** A number or a name replaced, a sign put in, a line lost, moved or doubled, or a short stretch repeated very often. */
export function mutateText(original, random) {
  let text = String(original);
  const replaceOne = (pattern, make) => {
    const found = [...text.matchAll(pattern)];
    if (found.length === 0) return;
    const { 0: old, index } = pick(random, found);
    text = text.slice(0, index) + make(old, found.flat()) + text.slice(index + old.length);
  };
  for (let faults = pick(random, [1, 1, 2, 3]); faults > 0; faults--) {
    const kind = random.integer(0, 11);
    if (kind < 4) replaceOne(/-?\d+(\.\d+)?/g, () => pick(random, [...NUMBERS, '1e999', '.nan', '9'.repeat(400)]));
    else if (kind < 7) replaceOne(/[a-z_][\w-]*/gi, (_, all) => pick(random, pick(random, [all, NAMES])));
    else if (kind < 9) replaceOne(/./gs, (old) => pick(random, ['', old]) + pick(random, ['', ...SIGNS]));
    else if (kind < 11) replaceOne(/.*\n/g, (old, all) => pick(random, ['', old + old, old + pick(random, all)]));
    else {
      const at = random.integer(0, text.length);
      const stretch = pick(random, [pick(random, SIGNS), text.substr(at, random.integer(1, 4))]);
      return text.slice(0, at) + stretch.repeat(Math.floor(45_000 / (stretch.length || 1))) + text.slice(at);
    }
  }
  return text;
}

function placesIn(owner) {
  return Object.keys(owner).flatMap((key) => [
    [owner, key],
    ...(typeof owner[key] === 'object' && owner[key] !== null ? placesIn(owner[key]) : []),
  ]);
}

/** A value of another kind or size, another part's value or name (which makes cycles), a key lost, or an item repeated. */
export function mutateData(original, random) {
  const data = JSON.parse(JSON.stringify(original));
  for (let faults = pick(random, [1, 1, 2]); faults > 0; faults--) {
    const places = placesIn(data);
    if (places.length === 0) break;
    const [[owner, key], [other, otherKey]] = [pick(random, places), pick(random, places)];
    const set = (value, name = key) =>
      Object.defineProperty(owner, name, { value: structuredClone(value), enumerable: true, configurable: true });
    const [old, kind] = [owner[key], random.integer(0, 9)];
    if (kind < 5 && typeof old === 'number')
      set(pick(random, kind < 3 ? NUMBERS : [old + 1, old - 1, -old, old * 1000, old / 1000]));
    else if (kind < 4 && typeof old === 'string')
      set(pick(random, [otherKey, otherKey, pick(random, NAMES), mutateText(old, random)]));
    else if (kind < 6) set(pick(random, pick(random, [SHAPES, SHAPES, NUMBERS, NAMES])));
    else if (kind < 7) set(other[otherKey]);
    else if (Array.isArray(owner))
      owner.splice(Number(key), 1, ...Array.from({ length: pick(random, [0, 2, 40]) }, () => structuredClone(old)));
    else if (delete owner[key] && kind === 9) set(old, pick(random, [otherKey, pick(random, NAMES)]));
  }
  return data;
}

export const mutateJson = (text, random) => JSON.stringify(mutateData(JSON.parse(String(text)), random));
