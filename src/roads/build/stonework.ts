// Dressed stones on the faces of bridges and retaining walls.

import type { Color } from '../../math/color.js';
import { hashInteger, unitFloat } from '../../math/hash.js';
import { hypot } from '../../math/scalar.js';
import type { Vec2, Vec3 } from '../../values/box.js';
import { between, dot, move, scaled, unit } from '../../values/vectors.js';
import type { Arch } from './bays.js';
import type { Face } from './flank.js';
import { areaVector, type MeshBuilder, type Vertex } from './mesh-builder.js';

const COURSE_HEIGHT = 0.42;
/** Each course is this much taller than the one above, so that a high pier has few enough stones. */
const COURSE_GROWTH = 1.045;
/** A stone's usual length over its height. */
const ASPECT = 2.1;
const BEVEL = 0.05;
/** How light a joint is, beside the face of its stone. */
const JOINT = 0.55;

export interface Wall {
  readonly from: number;
  readonly to: number;
  readonly top: number;
  /** How far down it reaches, as an `up` of its face. */
  bottom(along: number): number;
  /** An opening through it. */
  readonly arch?: Arch;
  /** Its courses' height at the top. */
  readonly course?: number;
}

/** Lays stones in a mesh. Each takes its size and its tone from a hash that the caller gives. */
export class Mason {
  constructor(
    private readonly builder: MeshBuilder,
    private readonly color: Color,
  ) {}

  /** A stone's colour: a little lighter or darker, and warmer or cooler. */
  tone(hash: number, brightness = 1): Color {
    const [red, green, blue] = scaled(this.color, brightness * (0.8 + 0.36 * unitFloat(hashInteger(hash, 1))));
    const warmth = 0.16 * (unitFloat(hashInteger(hash, 2)) - 0.5);
    return [red * (1 + warmth), green, blue * (1 - warmth)];
  }

  /** A flat, convex polygon that looks away from `behind`. */
  slab(corners: readonly Vec3[], behind: Vec3, color: Color): void {
    const area = move(
      areaVector(corners[0], corners[1], corners[2]),
      areaVector(corners[0], corners[2], corners[corners.length - 1]),
    );
    const facing = Math.sign(dot(area, between(behind, corners[0])));
    const normal = scaled(area, facing);
    const vertices = corners.map((position) => vertexAt(position, normal, color, corners[0]));
    this.builder.polygon(facing > 0 ? vertices : vertices.reverse());
  }

  /** A stone with a bevelled face that stands `proud` of the wall. Its outline is a convex quad of (along, up). */
  stone(face: Face, outline: readonly Vec2[], proud: number, color: Color): void {
    const middle = [0, 1].map((axis) => outline.reduce((sum, corner) => sum + corner[axis], 0) / outline.length);
    const centre = face(middle[0], middle[1], 0);
    const normal = unit(between(centre, face(middle[0], middle[1], 1)));
    const rim = outline.map(([along, up]) => face(along, up, 0));
    if (dot(areaVector(rim[0], rim[1], rim[2]), normal) < 0) rim.reverse();
    const joint = scaled(color, JOINT);
    const [outer, inner]: Vertex[][] = [[], []];
    rim.forEach((corner, at) => {
      let inset = move(corner, normal, proud);
      for (const other of [rim[(at + 1) % 4], rim[(at + 3) % 4]]) {
        const edge = between(corner, other);
        inset = move(inset, edge, Math.min(BEVEL / hypot(...edge), 0.3));
      }
      outer.push(vertexAt(corner, move(normal, unit(between(centre, corner)), 0.9), joint, centre));
      inner.push(vertexAt(inset, normal, color, centre));
    });
    this.builder.polygon(inner);
    for (let at = 0; at < 4; at++)
      this.builder.polygon([outer[at], outer[(at + 1) % 4], inner[(at + 1) % 4], inner[at]]);
  }

  /** A block with a chamfered top, between two corners given as (along, up, out). A tall `ridge` makes it a cap. */
  block(face: Face, low: Vec3, high: Vec3, color: Color, ridge = 0.04): void {
    const inset = Math.min(ridge * 1.6, (high[0] - low[0]) / 2.2, (high[2] - low[2]) / 2.2);
    const ring = (up: number, by: number): Vec3[] => [
      face(low[0] + by, up, low[2] + by),
      face(high[0] - by, up, low[2] + by),
      face(high[0] - by, up, high[2] - by),
      face(low[0] + by, up, high[2] - by),
    ];
    const [base, eaves, top] = [ring(low[1], 0), ring(high[1] - ridge, 0), ring(high[1], inset)];
    const centre = face((low[0] + high[0]) / 2, (low[1] + high[1] - ridge) / 2, (low[2] + high[2]) / 2);
    for (let at = 0; at < 4; at++) {
      const next = (at + 1) % 4;
      this.slab([base[at], base[next], eaves[next], eaves[at]], centre, scaled(color, 0.92));
      this.slab([eaves[at], eaves[next], top[next], top[at]], centre, color);
    }
    this.slab(top, centre, color);
    this.slab(base, centre, scaled(color, JOINT));
  }

  /** Courses with staggered joints, over mortar. */
  wall(face: Face, wall: Wall, hash: number): void {
    const { from, to, top, arch } = wall;
    const places = arch
      ? [...stepsOf(from, arch.from, 1), ...stepsOf(arch.from, arch.to, 0.4), ...stepsOf(arch.to, to, 1), to]
      : [...stepsOf(from, to, 1), to];
    const bottoms = places.map(wall.bottom);
    this.backing(face, wall, places, bottoms);
    const isBuried = (left: number, right: number, up: number): boolean =>
      places.every((place, at) => place < left - 1 || place > right + 1 || bottoms[at] >= up);
    const deepest = Math.min(...bottoms);
    let height = wall.course ?? COURSE_HEIGHT;
    for (let course = 0, up = top; up > deepest + 1e-6; course++, up -= height, height *= COURSE_GROWTH) {
      const low = Math.max(up - height, deepest);
      const gap = arch?.opening(low);
      const own = hashInteger(hash, course);
      for (const [start, end] of gap
        ? [
            [from, gap[0]],
            [gap[1], to],
          ]
        : [[from, to]]) {
        const joints = jointsOf(start, end, height * ASPECT, course, own);
        for (let at = 1; at < joints.length; at++) {
          const [left, right] = [joints[at - 1], joints[at]];
          if (isBuried(left, right, up)) continue;
          const stone = hashInteger(own, Math.round(100 * left));
          // Deep stones are damp.
          const brightness = 0.74 + 0.26 / (1 + 0.25 * Math.max(-low, 0));
          this.stone(
            face,
            rectangle(left, right, low, up),
            0.02 + 0.035 * unitFloat(stone),
            this.tone(stone, brightness),
          );
        }
      }
    }
  }

  private backing(face: Face, { top, arch }: Wall, places: readonly number[], bottoms: readonly number[]): void {
    const mortar = scaled(this.color, JOINT * 0.8);
    for (let at = 1; at < places.length; at++) {
      const [left, right] = [places[at - 1], places[at]];
      const isOpen = arch && left >= arch.from && left < arch.to;
      // The arch's ring hides the steps that this leaves.
      const low = isOpen
        ? Math.max(arch.soffit(left), arch.soffit(right)) + 0.03
        : Math.min(bottoms[at - 1], bottoms[at]);
      if (low >= top) continue;
      const corners = [
        face(left, low, -0.02),
        face(right, low, -0.02),
        face(right, top, -0.02),
        face(left, top, -0.02),
      ];
      this.slab(corners, face(left, top, -1), mortar);
    }
  }
}

export function rectangle(left: number, right: number, low: number, high: number): Vec2[] {
  return [
    [left, low],
    [right, low],
    [right, high],
    [left, high],
  ];
}

/** Even steps of at most `most` from one place toward another, which is left out. */
function stepsOf(from: number, to: number, most: number): number[] {
  const steps = Math.ceil((to - from) / most);
  return Array.from({ length: steps }, (_, step) => from + ((to - from) * step) / steps);
}

/** UVs are metres from `start`: along the level and down, or in x and z where it faces up. */
function vertexAt(position: Vec3, normal: Vec3, color: Color, start: Vec3): Vertex {
  const [x, y, z] = between(start, position);
  const level = hypot(normal[0], normal[2]);
  const uv: Vec2 = level > Math.abs(normal[1]) ? [(x * normal[2] - z * normal[0]) / level, -y] : [x, z];
  return { position, normal, uv, color };
}

/** The joints of a course, ends included. They lie about `length` apart, and half that from the next course's. */
export function jointsOf(from: number, to: number, length: number, course: number, hash: number): number[] {
  if (to - from < 0.05) return [];
  const joints = [from];
  for (let index = Math.floor(from / length) - 1; index * length < to; index++) {
    const joint = (index + 0.5 * (course % 2) + 0.4 * (unitFloat(hashInteger(hash, index)) - 0.5)) * length;
    if (joint > from + 0.25 * length && joint < to - 0.25 * length) joints.push(joint);
  }
  return [...joints, to];
}
