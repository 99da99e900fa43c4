import type { Fault } from '../check/index.js';
import { writePng } from '../io/raster/index.js';
import { binaryExponent } from '../math/exponential.js';
import type { Vec2, Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { fromAbove } from '../values/flat.js';
import type { MeshThing } from '../values/things.js';
import type { BuildResult } from '../world/build.js';
import { checkOption } from '../world/check-options.js';
import { GENERATE_OPTIONS, type GenerateOptions, Generation } from '../world/generation.js';
import { VolumePass } from '../world/volume-pass.js';
import type { World } from '../world/world.js';
import { Canvas } from './canvas.js';
import { drawMarkers, drawRings, type Picture } from './draw-markers.js';
import { chartGlobe, paintVolume } from './draw-volume.js';
import { Painter } from './painter.js';
import { shade } from './shade.js';
import { traceLines } from './trace-lines.js';

/** Options of `drawMap`. */
export interface MapOptions extends GenerateOptions {
  /** Pixels along the longer side, from 16 to 8192. Default 1024. */
  size?: number;
  /** From `checkWorld`. Each is ringed in red. */
  faults?: readonly Pick<Fault, 'at'>[];
}

/** A PNG file, with its width and height in pixels. */
export interface MapResult extends Omit<BuildResult, 'heightmap'> {
  width: number;
  height: number;
}

/** Up to this size, each pixel is the mean of four, which smooths the edges of small things. */
const MAX_SMOOTHED_SIZE = 2048;

function isNatural({ role }: MeshThing): boolean {
  return role === 'ground' || role === 'water';
}

function paintStage(
  generation: Generation,
  metresPerPixel: number,
  createCanvas: () => Canvas,
  factor: number,
): Promise<{ canvas: Canvas; markers: Vec2[] }> {
  const { stage } = generation.world;
  const hasThings = stage.kind === 'scene' || stage.layers.length > 0;
  if (hasThings) generation.checkSamples();
  // Ground finer than a pixel would not show, so a map of any world costs about the same.
  const cellsPerPixel = stage.kind === 'land' ? metresPerPixel / Math.min(...stage.surface.cellSize) : 1;
  const groundTiles = stage.kind === 'land' ? generation.tiles(Math.max(binaryExponent(cellsPerPixel), 0)) : [];
  const thingTiles = hasThings ? generation.tiles() : [];
  return generation.perform(async () => {
    await generation.checkThings();
    const canvas = createCanvas();
    const painter = new Painter(canvas);
    // Contours go over the ground, but under roads and bridges.
    const built: MeshThing[] = [];
    await generation.content(groundTiles, { instances: false, lod: 1 }, ({ meshes }) => {
      built.push(...meshes.filter((thing) => !isNatural(thing)));
      return painter.paint({ meshes: meshes.filter(isNatural), instances: [] });
    });
    if (stage.kind === 'land') {
      canvas.drawContours();
      await painter.paint({ meshes: built, instances: [] });
      await generation.each('plan', [generation.box], (features) => traceLines(canvas, features, factor));
    }
    await generation.content(thingTiles, { meshes: false }, (content) => painter.paint(content));
    return { canvas, markers: painter.markers };
  });
}

async function drawFromAbove(generation: Generation, size: number, marked: Vec3[]): Promise<Picture> {
  const { box, world } = generation;
  const sides = [box[2] - box[0], box[3] - box[1]];
  const [width, height] = sides.map((side) => Math.max(Math.round((size * side) / Math.max(...sides)), 1));
  const metresPerPixel = Math.max(...sides) / size;
  const factor = size <= MAX_SMOOTHED_SIZE ? 2 : 1;
  const createCanvas = (): Canvas => new Canvas(box, width * factor, height * factor);
  const { canvas, markers } = await (world.output.kind === 'volume'
    ? paintVolume(generation, world.output, metresPerPixel, createCanvas)
    : paintStage(generation, metresPerPixel, createCanvas, factor));
  const picture = { width, height, rgb: shade(canvas, factor) };
  drawMarkers(picture, box, markers);
  drawRings(picture, box, marked.map(fromAbove));
  return picture;
}

/**
 * Draws a shaded plan view of cover, contours, water, roads, buildings and things as a PNG, north at the top, with no GPU.
 * Markers are pink crosses. A planet's map is equirectangular.
 *
 * @example
 * const { chunks } = await drawMap(world, { size: 2048 });
 */
export async function drawMap(world: World, options: MapOptions = {}): Promise<MapResult> {
  checkKeys(options, `size faults ${GENERATE_OPTIONS}`);
  const { size = 1024, faults = [] } = options;
  const placed = Array.isArray(faults) && faults.every((fault) => fault?.at?.length === 3);
  checkOption('faults', faults, placed, 'the list of that name from checkWorld');
  checkOption(
    'The size',
    size,
    Number.isInteger(size) && size >= 16 && size <= 8192,
    'a whole number of pixels from 16 to 8192',
  );
  const generation = new Generation(world, options);
  const { output } = world;
  const marked = faults.map(({ at }) => at);
  const picture = await (output.kind === 'volume' && output.globe
    ? chartGlobe(new VolumePass(generation, output), output.globe, size, marked)
    : drawFromAbove(generation, size, marked));
  const png = await writePng(picture);
  const { box: bounds, warnings, workers, counts } = generation;
  const { width, height } = picture;
  return { chunks: [png], width, height, bounds, warnings, workers, counts: Object.fromEntries(counts) };
}
