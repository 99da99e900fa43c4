import { GPU_INSTANCING } from '../format.js';
import { readAccessor, toFloats } from './accessors.js';
import { type Entry, invalidFile } from './entry.js';
import { compose, MATRIX_SIZE, type Matrix, multiply } from './matrix.js';
import type { Source } from './source.js';

/** How often a node draws its mesh, from the JSON alone. */
export function countCopies(source: Source, node: Entry): number {
  const attributes = node.extension(GPU_INSTANCING)?.child('attributes');
  const first = attributes?.keys()[0];
  return attributes && first ? source.follow(attributes, first, 'accessors').whole('count') : 1;
}

/** The world matrix of each copy that a node draws. */
export async function readCopies(source: Source, node: Entry, world: Matrix): Promise<Matrix[]> {
  const attributes = node.extension(GPU_INSTANCING)?.child('attributes');
  if (!attributes) return [world];
  const count = countCopies(source, node);

  const readRows = async (name: string, fallback: number[]): Promise<(row: number) => ArrayLike<number>> => {
    if (!attributes.has(name)) return () => fallback;
    const column = await readAccessor(source, source.follow(attributes, name, 'accessors'));
    const { size } = column;
    if (column.count !== count || size !== fallback.length) {
      const wanted = `${count} values of ${fallback.length} numbers`;
      throw invalidFile(`${attributes.pathOf(name)} has ${column.count} values of ${size} numbers, not ${wanted}.`);
    }
    const floats = toFloats(source, column);
    return (row) => floats.subarray(row * size, row * size + size);
  };
  // A small array takes about twice the memory of its numbers.
  source.reserve(count * MATRIX_SIZE * 16);
  const translation = await readRows('TRANSLATION', [0, 0, 0]);
  const rotation = await readRows('ROTATION', [0, 0, 0, 1]);
  const scale = await readRows('SCALE', [1, 1, 1]);
  return Array.from({ length: count }, (_, row) =>
    multiply(world, compose(translation(row), rotation(row), scale(row))),
  );
}
