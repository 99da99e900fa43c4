import { WorldloomError } from '../../values/problem.js';
import type { RasterOptions } from '../../values/raster.js';
import { checkImageSize } from './stored-image.js';

export function invalidValue(message: string): WorldloomError {
  return new WorldloomError('INVALID_VALUE', message);
}

function isCount(value: number): boolean {
  return Number.isInteger(value) && value > 0;
}

export function checkChoice(name: string, value: string | undefined, allowed: readonly string[]): void {
  if (value === undefined || allowed.includes(value)) return;
  throw invalidValue(`\`${name}\` is "${value}"; it must be one of ${allowed.join(', ')}.`);
}

export function checkRasterOptions({ encoding, shape, byteOrder, nodata }: RasterOptions): void {
  checkChoice('encoding', encoding, ['terrain-rgb', 'terrarium', 'uint8', 'uint16', 'int16', 'float32']);
  checkChoice('byteOrder', byteOrder, ['little', 'big']);
  if (shape !== undefined && !(Array.isArray(shape) && shape.length === 2 && shape.every(isCount))) {
    throw invalidValue(
      `\`shape\` is ${JSON.stringify(shape)}; it must be [columns, rows], two whole numbers above zero.`,
    );
  }
  if (nodata !== undefined && typeof nodata !== 'number') {
    throw invalidValue(`\`nodata\` is ${JSON.stringify(nodata)}; it must be a number.`);
  }
}

export function checkWrittenSize(width: number, height: number, length: number, channels: number): void {
  if (!isCount(width) || !isCount(height)) {
    throw invalidValue(`The size is ${width} by ${height}; both must be whole numbers above zero.`);
  }
  checkImageSize(width, height);
  const wanted = width * height * channels;
  if (length !== wanted) throw invalidValue(`An image of ${width} by ${height} needs ${wanted} values, not ${length}.`);
}
