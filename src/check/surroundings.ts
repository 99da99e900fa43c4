import { type Box, boxOwns, padBox, type Vec3 } from '../values/box.js';
import type { ThingLabel } from '../values/things.js';
import type { Body, Placed } from './bodies.js';
import type { Facets, Label } from './facets.js';
import { Nearby } from './nearby.js';

export interface Marker {
  readonly label: Label;
  readonly at: Vec3;
  /** What it takes up: a point, or a square around an opening in a wall. */
  readonly box: Box;
}

/** Pieces are cut at the edge of an output, and f32 may leave them this far short of it. */
const EDGE = 0.05;

export function boxAt([x, , z]: Vec3, half = 0): Box {
  return padBox([x, z, x, z], half);
}

/** The part of an output that is in memory. */
export class Surroundings {
  readonly ground = new Nearby<Facets>();
  readonly water = new Nearby<Facets>();
  /** Roads, bridges and foundations. A way from a door may lead anywhere, so these are never forgotten. */
  readonly ways = new Nearby<Facets>();
  /** The triangles of all else but plants: what a thing may stand on. */
  readonly solids = new Nearby<Facets>();
  /** Footprints. */
  readonly bodies = new Nearby<Body>();
  /** The modules of grids, each in the box around all of it. */
  readonly modules = new Nearby<{ readonly thing: Placed; readonly box: Box }>();
  /** Doors and gates. */
  readonly markers = new Nearby<Marker>();
  private readonly inner: Box;
  readonly isLand: boolean;

  /** `cell` is the ground's, in metres. A scene has 0: there is no ground, and its model is among the solids. */
  constructor(
    readonly box: Box,
    readonly cell: number,
  ) {
    this.isLand = cell > 0;
    this.inner = padBox(box, -EDGE);
  }

  /** Whether all that lies at a place is part of the output. */
  holds(x: number, z: number): boolean {
    return boxOwns(this.inner, x, z);
  }

  /** Roads and bridges. */
  roads(box: Box): Facets[] {
    return this.ways.touching(box).filter(({ label }) => label.role !== 'foundation');
  }

  tagged(tag: string, box: Box): Marker[] {
    return this.markers.touching(box).filter(({ label }) => label.tags.includes(tag));
  }

  addSurface(facets: Facets): void {
    const { role } = facets.label;
    if (isWay(facets.label)) this.ways.add(facets);
    else if (role === 'water') this.water.add(facets);
    else if (role === 'ground' && this.isLand) this.ground.add(facets);
    else this.solids.add(facets);
  }

  forget(north: number): void {
    for (const each of [this.ground, this.water, this.solids, this.bodies, this.modules]) each.forget(north);
  }
}

export function isWay({ role }: ThingLabel): boolean {
  return role === 'road' || role === 'bridge' || role === 'foundation';
}
