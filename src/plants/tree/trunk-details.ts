// What shows on a trunk only from near.

import { hexColor } from '../../math/color.js';
import { lerp } from '../../math/scalar.js';
import { mix, move, scaled } from '../../values/vectors.js';
import { tripleAt } from '../columns.js';
import type { PlantSurface } from '../plant-surface.js';
import { SkeletonBuilder } from '../skeleton.js';
import { addTubes } from '../tubes.js';
import { distance, heading, UP } from '../vectors.js';
import type { Host } from './canopy.js';

/** In trunk radii. */
const ROOT_REACH = 2.3;
const FLECKS = 48;

/** Buttresses that leave the trunk steeply and flatten into the ground. */
export function addRoots(surface: PlantSurface, { traits, random, skeleton }: Host): void {
  const radius = traits.trunkRadius;
  const bark = hexColor(traits.barkColor);
  const builder = new SkeletonBuilder();
  const turn = random.between(0, 360);
  const start = tripleAt(skeleton.positions, 2);
  for (let root = 0; root < traits.roots; root++) {
    const outward = heading(turn + (360 * (root + random.between(-0.25, 0.25))) / traits.roots);
    const reach = radius * ROOT_REACH * random.between(0.8, 1);
    const top = builder.addNode(-1, move(start, outward, 0.3 * radius), 0.5 * radius, 0, bark);
    const bend = move([0, 0.36 * radius, 0], outward, 0.5 * reach);
    const knee = builder.addNode(top, bend, 0.36 * radius, 0, scaled(bark, 0.7));
    builder.addNode(knee, scaled(outward, reach), 0, 0, scaled(bark, 0.55));
  }
  const roots = builder.finish();
  addTubes(surface, roots, { ofNodes: new Float32Array(roots.parents.length), perMetre: 0 }, { sides: 5 });
}

/** Dark marks across the trunk, as on a birch: two triangles each, just clear of the bark. */
export function addFlecks(surface: PlantSurface, host: Host): void {
  const { skeleton, random, sway, shoots } = host;
  const { positions, radii } = skeleton;
  surface.paint(...hexColor('#3b3733'));
  let node = 1;
  for (let fleck = 0; fleck < FLECKS; fleck++) {
    const height = (0.6 * positions[3 * shoots[0].last + 1] * (fleck + random.between(0.5, 1))) / FLECKS;
    while (positions[3 * node + 1] < height) node++;
    const [below, above] = [tripleAt(positions, node - 1), tripleAt(positions, node)];
    const share = (height - below[1]) / (above[1] - below[1]);
    const radius = 1.04 * lerp(radii[node - 1], radii[node], share);
    const turn = 137.5 * fleck + random.between(-30, 30);
    const span = random.between(22, 42);
    const tall = Math.min(radius * random.between(0.12, 0.4), distance(below, above));
    surface.blow(lerp(sway.ofNodes[node - 1], sway.ofNodes[node], share), 0);
    const corner = (aside: number, up: number): number => {
      const outward = heading(turn + aside);
      surface.face(...outward);
      return surface.vertex(...move(move(mix(below, above, share), outward, radius), UP, up));
    };
    const [left, bottom, right, top] = [corner(-span, 0), corner(0, -tall), corner(span, 0), corner(0, tall)];
    surface.triangle(left, bottom, top);
    surface.triangle(bottom, right, top);
  }
}
