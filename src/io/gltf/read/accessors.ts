import { formatCount } from '../../../values/limits.js';
import { BYTE, FLOAT, SHORT, UNSIGNED_BYTE, UNSIGNED_INT, UNSIGNED_SHORT } from '../format.js';
import { readView } from './buffers.js';
import { type Entry, invalidFile } from './entry.js';
import type { Source } from './source.js';

export type Numbers = Int8Array | Uint8Array | Int16Array | Uint16Array | Uint32Array | Float32Array;

interface Component {
  readonly array: { new (buffer: ArrayBuffer): Numbers; readonly BYTES_PER_ELEMENT: number };
  /** The code that stands for 1 in a normalised accessor. */
  readonly one: number;
}

/** An accessor's values as they are stored, packed tight. */
export interface Column {
  readonly values: Numbers;
  readonly size: number;
  readonly count: number;
  readonly normalized: boolean;
  readonly one: number;
}

const COMPONENTS: Readonly<Record<number, Component>> = {
  [BYTE]: { array: Int8Array, one: 127 },
  [UNSIGNED_BYTE]: { array: Uint8Array, one: 255 },
  [SHORT]: { array: Int16Array, one: 32767 },
  [UNSIGNED_SHORT]: { array: Uint16Array, one: 65535 },
  [UNSIGNED_INT]: { array: Uint32Array, one: 4294967295 },
  [FLOAT]: { array: Float32Array, one: 1 },
};

const SIZES: Readonly<Record<string, number>> = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };

export function componentOf(entry: Entry): Component {
  const component = COMPONENTS[entry.whole('componentType')];
  if (!component) throw entry.wrong('componentType', `one of ${Object.keys(COMPONENTS).join(', ')}`);
  return component;
}

export function sizeOf(accessor: Entry): number {
  const type = accessor.text('type') ?? '';
  if (!Object.hasOwn(SIZES, type)) throw accessor.wrong('type', `one of ${Object.keys(SIZES).join(', ')}`);
  return SIZES[type];
}

/** Copies `count` elements of `width` bytes out of the view that `owner` names. Copying also mends their alignment. */
async function readElements(source: Source, owner: Entry, count: number, width: number): Promise<ArrayBuffer> {
  const view = source.follow(owner, 'bufferView', 'bufferViews');
  const bytes = await readView(source, view);
  const start = owner.whole('byteOffset', 0);
  const stride = view.whole('byteStride', 0) || width;
  if (stride < width) throw view.wrong('byteStride', `at least ${width}, the size of an element of ${owner.path}`);
  const end = count === 0 ? 0 : start + (count - 1) * stride + width;
  if (end > bytes.length) {
    throw invalidFile(
      `${owner.path} needs ${formatCount(end)} bytes of ${view.path}, which has ${formatCount(bytes.length)}.`,
    );
  }

  source.reserve(count * width);
  if (stride === width) return new Uint8Array(bytes.subarray(start, end)).buffer;
  const packed = new Uint8Array(count * width);
  for (let element = 0; element < count; element++) {
    const from = start + element * stride;
    for (let byte = 0; byte < width; byte++) packed[element * width + byte] = bytes[from + byte];
  }
  return packed.buffer;
}

async function applySparse(source: Source, sparse: Entry, component: Component, column: Column): Promise<void> {
  const { values, size } = column;
  const count = sparse.whole('count');
  const { array: IndexArray } = componentOf(sparse.child('indices'));
  const rows = new IndexArray(await readElements(source, sparse.child('indices'), count, IndexArray.BYTES_PER_ELEMENT));
  const width = size * values.BYTES_PER_ELEMENT;
  const changes = new component.array(await readElements(source, sparse.child('values'), count, width));
  for (let change = 0; change < count; change++) {
    const row = rows[change];
    if (!(Number.isInteger(row) && row >= 0 && row < column.count)) {
      throw invalidFile(`${sparse.path} changes element ${row} of an accessor that has ${column.count}.`);
    }
    for (let part = 0; part < size; part++) values[row * size + part] = changes[change * size + part];
  }
}

/** Gives packed bytes the type that an accessor declares. */
export function toColumn(accessor: Entry, packed: ArrayBuffer): Column {
  const { array, one } = componentOf(accessor);
  const size = sizeOf(accessor);
  const values = new array(packed);
  return { values, size, count: values.length / size, normalized: accessor.flag('normalized') ?? false, one };
}

export function readAccessor(source: Source, accessor: Entry): Promise<Column> {
  return source.once(accessor.path, async () => {
    const component = componentOf(accessor);
    const count = accessor.whole('count');
    const width = sizeOf(accessor) * component.array.BYTES_PER_ELEMENT;
    const isZeros = !accessor.has('bufferView');
    if (isZeros) source.reserveZeros(count * width, accessor.path);
    const packed = isZeros ? new ArrayBuffer(count * width) : await readElements(source, accessor, count, width);
    const column = toColumn(accessor, packed);
    if (accessor.has('sparse')) await applySparse(source, accessor.child('sparse'), component, column);
    return column;
  });
}

/** The given rows of a column, or all of them, as a new array of floats. */
export function toFloats(source: Source, column: Column, rows?: Uint32Array): Float32Array {
  const { values, size, one } = column;
  const count = rows?.length ?? column.count;
  const isScaled = column.normalized && one !== 1;
  source.reserve(count * size * 4);
  const floats = new Float32Array(count * size);
  for (let row = 0; row < count; row++) {
    const from = (rows ? rows[row] : row) * size;
    for (let part = 0; part < size; part++) {
      const value = values[from + part];
      floats[row * size + part] = isScaled ? Math.max(value / one, -1) : value;
    }
  }
  return floats;
}
