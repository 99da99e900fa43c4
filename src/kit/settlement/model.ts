// From a finished sketch to an asset.

import { contentHash } from '../../math/content-hash.js';
import type { Seed } from '../../math/hash.js';
import { Random } from '../../math/random.js';
import { convexHull, hullOfVertices } from '../../mesh/convex-hull.js';
import { farthestFromAxis } from '../../mesh/make-asset.js';
import type { Asset } from '../../values/asset.js';
import type { Vec3 } from '../../values/box.js';
import { extentOf, type Material, type Mesh } from '../../values/mesh.js';
import { rangeOf } from '../../values/samples.js';
import { between } from '../../values/vectors.js';
import { type Canvas, Sketch } from './sketch.js';

export interface Finish {
  /** The foot of its door, which faces +Z. */
  readonly door?: Vec3;
  /** It sways, and its leaves show from both sides. */
  readonly plant?: boolean;
  /** It is placed so often that it keeps its coarse level however light it is. */
  readonly repeated?: boolean;
}

/** Draws a model that stands on y = 0 and faces +Z. */
export type Drawing = ((sketch: Sketch) => Finish) | ((sketch: Sketch) => void);

/** Every model has a level with fewer triangles than this. */
const MOST_TRIANGLES = 2000;
/** What is lower than this many metres is in the way, and so belongs to the footprint. */
const KNEE = 0.7;
/** Leaves give way, so a plant's footprint is only what is lower than this. */
const ROOTS = 0.02;
const MATTE: Material = { name: 'kit', pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0.9 } };
const LEAFY: Material = { ...MATTE, name: 'kit leaves', doubleSided: true };

function spendSpareTriangles({ coarse, spare, random }: Canvas): void {
  let room = Math.floor((MOST_TRIANGLES - 1 - coarse.triangles) / 2);
  // Knuth's selection sampling: each has the same chance, and just enough are taken.
  for (const [at, draw] of spare.entries()) {
    if (random.next() * (spare.length - at) >= room) continue;
    draw();
    room--;
  }
}

/** The weights of grown plants. They also tell the look that a normal holds for both sides of a leaf. */
function withWind(mesh: Mesh): Mesh {
  const { positions, attributes } = mesh;
  const weightAt = (_: number, at: number): number =>
    255 * (at % 2 === 0 ? Math.min(positions[1.5 * at + 1], 1) : 0.05);
  const values = new Uint8Array(positions.length / 1.5).map(weightAt);
  return { ...mesh, attributes: { ...attributes, _WIND: { size: 2, values } } };
}

/** The same name and seed give the same asset. One that is light enough has a single level. */
export function drawAsset(name: string, seed: Seed, drawing: Drawing): Asset {
  const sketch = Sketch.blank(new Random(seed, name));
  const { door, plant = false, repeated = false }: Finish = drawing(sketch) ?? {};
  const { fine, coarse, collider } = sketch.canvas;
  const heavy = repeated || fine.triangles >= MOST_TRIANGLES;
  // Single stones stand out from the coarse form, and must not end up in the ground or over it.
  const forms = (heavy ? [fine, coarse] : [fine]).map((layer) => layer.toMesh([0, 0, 0]));
  const outline = convexHull(
    forms.flatMap((form) => hullOfVertices(form.positions, (y) => y < (plant ? ROOTS : KNEE))),
  );
  if (heavy) spendSpareTriangles(sketch.canvas);

  const [x, z] = [0, 1].map((axis) => rangeOf(outline.map((corner) => corner[axis]))).map(([a, b]) => (a + b) / 2);
  const middle: Vec3 = [x, 0, z];
  const levels = (heavy ? [fine, coarse] : [fine]).map((layer) => [
    plant ? withWind(layer.toMesh(middle, LEAFY)) : layer.toMesh(middle, MATTE),
  ]);
  const footprint = Float64Array.from(outline.flatMap((corner) => [corner[0] - x, corner[1] - z]));
  const [[finest]] = levels;
  return {
    name,
    hash: contentHash(name, finest.positions, finest.attributes.COLOR_0.values),
    levels,
    extent: extentOf([finest]),
    footprint,
    footprintRadius: farthestFromAxis(footprint, 2),
    radius: farthestFromAxis(finest.positions, 3),
    pivot: between(middle, [0, 0, 0]),
    sockets: door ? [{ name: 'door', position: between(middle, door), yaw: 0 }] : [],
    ...(collider.triangles > 0 && { collider: collider.toMesh(middle), colliderOnRequest: true }),
    rigid: !plant,
  };
}
