import { linearToSrgb } from '../math/color.js';
import { binaryExponent } from '../math/exponential.js';
import { atan2, DEGREE } from '../math/trigonometry.js';
import type { Box, Vec2, Vec3 } from '../values/box.js';
import { between, lengthOf } from '../values/vectors.js';
import type { Globe, Volume } from '../values/volume.js';
import type { Generation } from '../world/generation.js';
import { chartRows, VolumePass } from '../world/volume-pass.js';
import type { Canvas } from './canvas.js';
import { drawRings, type Picture } from './draw-markers.js';
import { Painter } from './painter.js';

/** Longitudes, and latitudes counted southward. */
const DEGREES: Box = [-180, -90, 180, 90];

/** Paints the top of a volume at the coarsest level whose cells are no wider than a pixel. Gives its markers. */
export function paintVolume(
  generation: Generation,
  volume: Volume,
  metresPerPixel: number,
  createCanvas: () => Canvas,
): Promise<{ canvas: Canvas; markers: Vec2[] }> {
  const level = Math.max(binaryExponent(metresPerPixel / volume.cellSize), volume.exportLevel ?? 0);
  const pass = new VolumePass(generation, volume, level);
  return pass.perform(async (tiles) => {
    const canvas = createCanvas();
    const painter = new Painter(canvas);
    await pass.content(tiles, (content) => painter.paint(content));
    return { canvas, markers: painter.markers };
  });
}

function degreesOf({ center }: Globe, at: Vec3): Vec2 {
  const [x, y, z] = between(center, at);
  return [atan2(x, z) / DEGREE, -atan2(y, lengthOf([x, 0, z])) / DEGREE];
}

/** A globe's own equirectangular picture, with a ring around each of `marked`. */
export async function chartGlobe(pass: VolumePass, globe: Globe, width: number, marked: Vec3[]): Promise<Picture> {
  const height = Math.ceil(width / 2);
  const picture = { width, height, rgb: new Uint8Array(3 * width * height) };
  await chartRows(pass, width, ({ colors }, first) => {
    for (let at = 0; at < colors.length; at++) picture.rgb[3 * first + at] = Math.round(255 * linearToSrgb(colors[at]));
  });
  drawRings(
    picture,
    DEGREES,
    marked.map((at) => degreesOf(globe, at)),
  );
  return picture;
}
