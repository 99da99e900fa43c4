// Position and units from the tags of the OGC GeoTIFF standard and GDAL's metadata tag.

import { hypot } from '../../math/scalar.js';
import type { Problem } from '../../values/problem.js';
import { damaged } from '../file-faults.js';
import { ANGLE_UNITS, FOOT, LENGTH_UNITS, US_SURVEY_FOOT, unitOfSystem } from './epsg-units.js';
import type { Georeference } from './stored-image.js';
import { unsupportedTiff } from './tiff-codecs.js';
import { TAG, type TiffDirectory } from './tiff-directory.js';

export const GEO_KEY = {
  modelType: 1024,
  rasterType: 1025,
  citation: 1026,
  geographicSystem: 2048,
  angleUnit: 2054,
  projectedSystem: 3072,
  lengthUnit: 3076,
  lengthUnitSize: 3077,
  verticalSystem: 4096,
  verticalUnit: 4099,
} as const;

const GEOGRAPHIC = 2;
const PIXEL_IS_POINT = 2;
const USER_DEFINED = 32767;
const MERCATOR_SYSTEMS = [3395, 3785, 3857];
const MERCATOR_NAME = /(pseudo|web|google.maps.global)[-_ ]?mercator|mercator.auxiliary.sphere|popular.visualisation/i;
const UNIT_NAMES: readonly (readonly [RegExp, number])[] = [
  [/^(m|met(er|re)s?)$/i, 1],
  [/^(us.?(survey.?)?(ft|foot|feet)|(ft|foot|feet).?us)$/i, US_SURVEY_FOOT],
  [/^(international.)?(ft|foot|feet)$/i, FOOT],
  [/^(km|kilomet(er|re)s?)$/i, 1000],
  [/^(dm|decimet(er|re)s?)$/i, 0.1],
  [/^(cm|centimet(er|re)s?)$/i, 0.01],
  [/^(mm|millimet(er|re)s?)$/i, 0.001],
];

type GeoKeys = Partial<Record<keyof typeof GEO_KEY, number>>;
/** x = xColumn * column + xRow * row + x0, and y likewise. */
type Affine = readonly [xColumn: number, xRow: number, x0: number, yColumn: number, yRow: number, y0: number];

export interface GeoTiff {
  /** Whether the file says anything that makes its values lengths. */
  readonly metric: boolean;
  readonly scale: number;
  readonly offset: number;
  readonly georeference?: Georeference;
  /** What brings the first row to the north and the first column to the west. */
  readonly flips?: { readonly columns: boolean; readonly rows: boolean };
}

function readGeoKeys(directory: TiffDirectory): GeoKeys {
  const table = directory.numbers('GeoKeyDirectory');
  const doubles = directory.numbers('GeoDoubleParams');
  const values = new Map<number, number>();
  for (let at = 4; at + 3 < table.length; at += 4) {
    const [key, location, , value] = table.subarray(at, at + 4);
    // A code of zero means "undefined".
    if (location === 0 && value !== 0) values.set(key, value);
    if (location === TAG.GeoDoubleParams) values.set(key, doubles[value]);
  }
  return Object.fromEntries(Object.entries(GEO_KEY).map(([name, key]) => [name, values.get(key)]));
}

function readAffine(directory: TiffDirectory): Affine | undefined {
  const scale = directory.numbers('ModelPixelScale');
  if (scale.length >= 2) {
    const [column = 0, row = 0, , x = 0, y = 0] = directory.numbers('ModelTiepoint');
    // Some writers negate the y scale of a north-up image. GDAL forgives that, so files like it are about.
    const down = Math.abs(scale[1]);
    return [scale[0], 0, x - column * scale[0], 0, -down, y + row * down];
  }
  const matrix = directory.numbers('ModelTransformation');
  return matrix.length === 16 ? [matrix[0], matrix[1], matrix[3], matrix[4], matrix[5], matrix[7]] : undefined;
}

function knownUnit(units: Record<number, number | undefined>, code: number): number {
  const size = units[code];
  if (size === undefined) throw unsupportedTiff(`the unit with EPSG code ${code}`, '-a_srs A_METRIC_SYSTEM');
  return size;
}

function horizontalUnit(directory: TiffDirectory, keys: GeoKeys): Georeference['unit'] {
  const { modelType, projectedSystem, lengthUnit, lengthUnitSize } = keys;
  if (modelType === GEOGRAPHIC) return 'degrees';
  const named = MERCATOR_NAME.test(directory.text('GeoAsciiParams'));
  if (named || MERCATOR_SYSTEMS.includes(projectedSystem ?? 0)) return 'mercator';
  if (lengthUnit === USER_DEFINED && lengthUnitSize) return lengthUnitSize;
  if (lengthUnit) return knownUnit(LENGTH_UNITS, lengthUnit);
  if (projectedSystem) return unitOfSystem(projectedSystem);
  return keys.geographicSystem && !modelType ? 'degrees' : 'unstated';
}

function readPlacement(
  directory: TiffDirectory,
  keys: GeoKeys,
  warnings: Problem[],
): Pick<GeoTiff, 'georeference' | 'flips'> {
  const affine = readAffine(directory);
  if (!affine) return {};
  const unit = horizontalUnit(directory, keys);
  const factor = unit === 'degrees' ? knownUnit(ANGLE_UNITS, keys.angleUnit ?? 9102) : 1;
  const [xColumn, xRow, x0, yColumn, yRow, y0] = affine.map((term) => term * factor);
  const shift = keys.rasterType === PIXEL_IS_POINT ? 0.5 : 0;
  const column = directory.integer('ImageWidth', 1) / 2 - shift;
  const row = directory.integer('ImageLength', 1) / 2 - shift;
  const center = [xColumn * column + xRow * row + x0, yColumn * column + yRow * row + y0] as const;
  const pixelSize = [hypot(xColumn, yColumn), hypot(xRow, yRow)] as const;
  if (Math.abs(xRow) + Math.abs(yColumn) > 1e-6 * pixelSize[0]) {
    const message = 'The grid is rotated against its map, and is read as if it were not. `gdalwarp` turns it north-up.';
    warnings.push({ code: 'ROTATED_GRID', message });
  }
  // Going by the determinant, a rotated grid is never mirrored.
  const mirrored = xColumn * yRow - xRow * yColumn > 0;
  const columns = xColumn < 0;
  return { georeference: { pixelSize, center, unit }, flips: { columns, rows: mirrored !== columns } };
}

/** What GDAL's metadata says of the first band. */
function bandItem(metadata: string, role: string): string | undefined {
  for (const [, attributes, value] of metadata.matchAll(/<Item\b([^<>]*)>([^<]*)</g)) {
    if (attributes.includes('sample="0"') && attributes.includes(`role="${role}"`)) return value.trim() || undefined;
  }
  return undefined;
}

function verticalUnit(
  name: string | undefined,
  keys: GeoKeys,
  place: Georeference | undefined,
  warnings: Problem[],
): number {
  const named = UNIT_NAMES.find(([pattern]) => pattern.test(name ?? ''));
  if (named) return named[1];
  if (keys.verticalUnit && keys.verticalUnit !== USER_DEFINED) return knownUnit(LENGTH_UNITS, keys.verticalUnit);
  if (keys.verticalSystem && keys.verticalSystem !== USER_DEFINED) return unitOfSystem(keys.verticalSystem);
  const feet = typeof place?.unit === 'number' && Math.abs(place.unit - FOOT) < 0.001 ? place.unit : undefined;
  if (feet || name) {
    const cause = name ? `The unit of the heights, "${name}", is unknown` : 'The file names no unit for its heights';
    const verdict = feet ? 'feet, like its map' : 'metres';
    const message = `${cause}, so they are read as ${verdict}. State one with \`gdal_edit.py -units m\` (or ft).`;
    warnings.push({ code: 'UNIT_ASSUMED', message });
  }
  return feet ?? 1;
}

export function readGeoTiff(directory: TiffDirectory, warnings: Problem[]): GeoTiff {
  const keys = readGeoKeys(directory);
  const placement = readPlacement(directory, keys, warnings);
  const metadata = directory.text('GdalMetadata');
  const unitName = bandItem(metadata, 'unittype');
  const unit = verticalUnit(unitName, keys, placement.georeference, warnings);

  // Beside a vertical system, the standard's own tags hold the scale and offset. Elsewhere they are often arbitrary.
  const standardScale = keys.verticalSystem ? directory.numbers('ModelPixelScale').at(2) : undefined;
  const [, , tiedCode = 0, , , tiedHeight = 0] = directory.numbers('ModelTiepoint');
  const scale = Number(bandItem(metadata, 'scale') ?? (standardScale || 1));
  const offset = Number(bandItem(metadata, 'offset') ?? (standardScale ? tiedHeight - tiedCode * standardScale : 0));
  if (scale === 0 || !Number.isFinite(scale + offset))
    throw damaged('TIFF', `its scale is ${scale} and its offset ${offset}`);

  const metric =
    directory.has('ModelTiepoint') || Boolean(placement.georeference || unitName) || scale !== 1 || offset !== 0;
  return { metric, scale: scale * unit, offset: offset * unit, ...placement };
}
