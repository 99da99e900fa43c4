import { exp } from '../../math/exponential.js';
import { cosDegrees, DEGREE, sinDegrees } from '../../math/trigonometry.js';
import type { Vec2 } from '../../values/box.js';
import { type Problem, WorldloomError } from '../../values/problem.js';
import type { Raster } from '../../values/raster.js';
import { roughnessOf } from './statistics.js';
import type { Georeference, StoredImage } from './stored-image.js';

// WGS 84.
const EQUATORIAL_RADIUS = 6_378_137;
const ECCENTRICITY_SQUARED = 0.0066943799901413165;
/** A mean rise over run that no real ground has. */
const IMPOSSIBLE_SLOPE = 3;

/** Along the parallel and along the meridian, from the ellipsoid's radii of curvature. */
function metresPerDegree(latitude: number): Vec2 {
  if (!(Math.abs(latitude) < 90)) {
    const cause = `The file is in degrees, but its middle lies at latitude ${latitude}.`;
    throw new WorldloomError(
      'INVALID_FILE',
      `${cause} Give it its true coordinate system, with \`gdal_translate -a_srs\`.`,
    );
  }
  const sine = sinDegrees(latitude);
  const squash = 1 - ECCENTRICITY_SQUARED * sine * sine;
  const normal = (EQUATORIAL_RADIUS / Math.sqrt(squash)) * DEGREE;
  return [normal * cosDegrees(latitude), (normal * (1 - ECCENTRICITY_SQUARED)) / squash];
}

/** Mercator stretches lengths by the secant of the latitude, which is the cosh of northing over radius. */
function mercatorScale(northing: number): number {
  const growth = exp(northing / EQUATORIAL_RADIUS);
  return 2 / (growth + 1 / growth);
}

/** For files that name no unit. docs/heightmaps.md states the rule. */
function inferUnit(
  image: StoredImage,
  place: Georeference,
  nodata: number | undefined,
  warnings: Problem[],
): 1 | 'degrees' {
  const [across, down] = place.pixelSize;
  const [x, y] = place.center;
  const west = x - (across * image.width) / 2;
  const south = y - (down * image.height) / 2;
  // Global grids overhang the poles and the date line by half a cell.
  const fitsLongitude = west >= -180 - across && 2 * x - west <= 360 + across;
  const fitsLatitude = south >= -90 - down && 2 * y - south <= 90 + down && Math.abs(y) < 90;
  if (!fitsLongitude || !fitsLatitude) return 1;

  const atOrigin = Math.abs(west) <= across && Math.abs(south) <= down;
  if (across < 0.01 && !atOrigin) return 'degrees';
  if (across >= 1 && (atOrigin || across * image.width < 358)) return 1;
  const rise = roughnessOf(image.samples, image.width, nodata) * Math.abs(image.scale ?? 1);
  const degrees = rise / down > IMPOSSIBLE_SLOPE;
  if (degrees || across < 0.1) {
    const verdict = degrees
      ? 'degrees, since in metres its slopes would be impossible'
      : 'metres, which suits its slopes';
    const cause = `The file names no unit for its cell size of ${across}.`;
    const message = `${cause} It is read as ${verdict}. If that is wrong, set \`size\`.`;
    warnings.push({ code: 'UNIT_ASSUMED', message });
  }
  return degrees ? 'degrees' : 1;
}

/** The metres between samples, if the file says. */
export function spacingOf(
  image: StoredImage,
  nodata: number | undefined,
  warnings: Problem[],
): Pick<Raster, 'spacing' | 'pixelSize'> {
  const place = image.georeference;
  if (!place) return { spacing: image.spacing, pixelSize: image.spacing };
  const { pixelSize, center } = place;
  const unit = place.unit === 'unstated' ? inferUnit(image, place, nodata, warnings) : place.unit;
  const scale = unit === 'mercator' ? mercatorScale(center[1]) : unit;
  const [across, down] = scale === 'degrees' ? metresPerDegree(center[1]) : [scale, scale];
  const spacing: Vec2 = [pixelSize[0] * across, pixelSize[1] * down];
  if (!spacing.every((metres) => metres > 0 && Number.isFinite(metres))) {
    const cause = `The file's georeference puts its samples ${spacing.join(' by ')} m apart.`;
    throw new WorldloomError('INVALID_FILE', `${cause} Export it again with a valid pixel size and position.`);
  }
  return { spacing, pixelSize };
}
