// Strokes that many models share.

import type { Color } from '../../math/color.js';
import type { Random } from '../../math/random.js';
import { pointing } from '../../plants/vectors.js';
import { cone, extrude, revolve, sphere } from '../../solid/primitives.js';
import type { Vec2, Vec3 } from '../../values/box.js';
import type { Mesh } from '../../values/mesh.js';
import { lazy } from '../../values/value.js';
import { mix, scaled } from '../../values/vectors.js';
import { BLOOM, GROWTH } from './colors.js';
import type { Paint, Sketch } from './sketch.js';

export const BOTH = [-1, 1] as const;

const BALLS = /* @__PURE__ */ [4, 7].map((segments) =>
  lazy(() => sphere({ segments, origin: 'center' }).normals({ creaseAngle: 120 }).toMesh()),
);
/** By the ratio of the top to the foot, of which the kit has a fixed few. */
const DRUMS = /* @__PURE__ */ new Map<number, Mesh>();
const PILLOW = [0, 1, 2, 0, 2, 3, 4, 5, 1, 4, 1, 0, 5, 6, 2, 5, 2, 1, 7, 4, 0, 7, 0, 3, 6, 7, 3, 6, 3, 2];
const LAPPED = /* @__PURE__ */ PILLOW.slice(0, -6);
const FORWARD: Vec3 = [0, 0, 1];
const QUARTERS: readonly Vec2[] = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

export function pick<Item>(random: Random, items: readonly Item[]): Item {
  return items[random.integer(0, items.length - 1)];
}

/** The middles of `count` equal parts of a length that is centred on 0. */
export function spread(count: number, length: number): number[] {
  return Array.from({ length: count }, (_, at) => length * ((at + 0.5) / count - 0.5));
}

/** Anticlockwise, facing +Z. */
export function rectangle([x, y, z]: Vec3, width: number, height: number): Vec3[] {
  return QUARTERS.map(([right, up]) => [x + (right * width) / 2, y + (up * height) / 2, z]);
}

/** A profile of `[radius, y]` turned about Y. */
export function turned(sketch: Sketch, profile: Vec2[], segments: number, color: Paint): void {
  sketch.mesh(revolve({ profile, segments }).normals({ creaseAngle: 55 }).toMesh(), color);
}

/** Upright, with eight sides. */
export function drum(sketch: Sketch, radius: number, height: number, color: Color, top = radius): void {
  const taper = top / radius;
  const mesh =
    DRUMS.get(taper) ?? cone({ radius: 1, topRadius: taper, segments: 8 }).normals({ creaseAngle: 50 }).toMesh();
  DRUMS.set(taper, mesh);
  sketch.mesh(mesh, color, [radius, height, radius]);
}

/** An outline of `[x, y]` that stands upright, with its faces along Z. */
export function slab(sketch: Sketch, outline: Vec2[], thickness: number, color: Paint): void {
  const lying = extrude({ outline, height: thickness });
  sketch.mesh(lying.transform({ rotate: [-90, 0, 0], translate: [0, 0, thickness / 2] }).toMesh(), color);
}

/** Darker underneath. A small one has 8 triangles, and a large one 42. */
export function ball(sketch: Sketch, center: Vec3, size: Vec3 | number, color: Color): void {
  const scale: Vec3 = typeof size === 'number' ? [size, size, size] : size;
  const mesh = BALLS[Math.max(...scale) < 0.2 ? 0 : 1]();
  sketch.at(center).mesh(mesh, (point) => scaled(color, 0.85 + (0.45 * point[1]) / scale[1]), scale);
}

/**
 * All that shows of a stone or a tile: a face that looks along +Z, and a rim that falls away from it into the dark of
 * the joints. It has a third of a box's vertices. With `lapped`, the rim at +Y, which the next tile hides, is left out.
 */
export function pillow(sketch: Sketch, half: Vec3, rim: Vec2, color: Color, lapped = false): void {
  const inset = Math.min(rim[0], half[0] / 2, half[1] / 2);
  const joint = scaled(color, 0.55);
  const head = lapped ? scaled(color, 0.78) : color;
  for (const way of QUARTERS)
    sketch.vertex(
      [way[0] * (half[0] - inset), way[1] * (half[1] - inset), half[2]],
      FORWARD,
      way[1] > 0 ? head : color,
    );
  for (const way of QUARTERS)
    sketch.vertex([way[0] * half[0], way[1] * half[1], half[2] - rim[1]], [way[0] / 1.5, way[1] / 1.5, 1 / 3], joint);
  sketch.join(8, lapped ? LAPPED : PILLOW);
}

/** A tuft of leaves with flowers on it, `size` wide, that sits on the origin. */
export function posy(sketch: Sketch, size: number, color = pick(sketch.random, Object.values(BLOOM))): void {
  const { random } = sketch;
  ball(sketch, [0, 0.3 * size, 0], [size, 0.8 * size, size], sketch.vary(mix(GROWTH.leaf, GROWTH.deep, 0.4)));
  for (let bloom = 0; bloom < 5; bloom++) {
    const [x, y, z] = scaled(pointing(bloom * 137 + random.between(0, 60), 10 + 17 * bloom), 0.46 * size);
    ball(sketch, [x, 0.3 * size + 0.85 * y, z], Math.min(0.38 * size, 0.16), sketch.vary(color));
  }
}
