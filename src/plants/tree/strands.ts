import { lerp } from '../../math/scalar.js';
import type { Vec3 } from '../../values/box.js';
import { cross, move, scaled } from '../../values/vectors.js';
import type { PlantSurface } from '../plant-surface.js';
import { astray, heading, UP, unit } from '../vectors.js';
import { addKite, type Foliage, type Host, type LeafPoint } from './canopy.js';
import { addBalls, addShell, LEAST_FOR_BALLS } from './clump-cores.js';
import { type Clump, type Clumps, lightOn, planClumps } from './clumps.js';

/** The lowest that strands hang, as a share of the tree's height. */
const HEM = 0.08;

interface Strand {
  clump: Clump;
  outward: Vec3;
  /** Its distance from the middle of its clump as it falls, in radii. */
  spread: number;
  fall: number;
  leaves: number;
  width: number;
}

/** A string of long leaves that arches over its clump and then falls straight. */
function addStrand(surface: PlantSurface, host: Host, clumps: Clumps, strand: Strand): void {
  const { clump, outward, spread, fall, leaves } = strand;
  const { random } = host;
  const arch = 1.5 * clump.radius;
  const tone = random.between(-0.14, 0.14);
  const pointAt = (share: number, light: number): LeafPoint => {
    const way = share * (arch + fall);
    const turned = Math.min(way / arch, 1);
    // A parabola stands in for the quarter circle.
    const out = clump.radius * spread * turned * (2 - turned);
    const up = clump.radius * clumps.squash * 1.05 * (1 - turned * turned) - Math.max(way - arch, 0);
    const position = move(move(clump.centre, outward, out), UP, up);
    const own = move(scaled(outward, turned), UP, 1.3 - turned);
    const fromAxis = unit([position[0] - clumps.centre[0], 0, position[2] - clumps.centre[2]]);
    return {
      position,
      normal: move(move(own, fromAxis, 0.7), UP, 0.5),
      light: lightOn(clumps, clump, Math.max(position[1], clump.centre[1]), 1 - 0.8 * turned) + tone + light,
      sway: clump.sway + way * host.sway.perMetre,
      flutter: share,
    };
  };
  const start = random.between(0, 0.8);
  for (let leaf = 0; leaf < leaves; leaf++) {
    const base = pointAt(Math.max(leaf + start - 0.45, 0) / (leaves + start), -0.12);
    const tip = pointAt((leaf + start + 1) / (leaves + start), 0.12);
    const side = unit(move(cross(UP, outward), outward, random.between(-0.7, 0.7)));
    tip.position = move(move(tip.position, astray(random), 0.3 * strand.width), outward, 0.3 * strand.width);
    const shape = {
      widest: 0.5,
      spread: scaled(side, strand.width / 2),
      fold: scaled(base.normal, 0.1 * strand.width),
    };
    addKite(surface, host.palette, [base, tip], shape);
  }
}

/** Curtains that hang from clumps, as on a weeping willow. */
export function strands(host: Host): Foliage {
  const { traits, random } = host;
  const clumps = planClumps(host, { squash: 0.85, heart: false });
  const hem = HEM * traits.height;
  const lengths = clumps.list.map(() => random.between(0.35, 0.6) * traits.height);
  return (surface, triangles) => {
    if (triangles < 1.5 * LEAST_FOR_BALLS) return addShell(surface, host, clumps, triangles, hem);
    const end = surface.triangleCount + triangles;
    addBalls(surface, host, clumps, LEAST_FOR_BALLS + 0.1 * triangles, 0.85);
    const kites = Math.floor((end - surface.triangleCount) / 2);
    const leaves = Math.max(Math.round(Math.sqrt(kites) / 7), 2);
    const count = Math.floor(kites / leaves);
    const width = (traits.leafSize * 0.5 * traits.crownWidth) / Math.sqrt(count) / Math.sqrt(leaves / 3);
    for (let index = 0; index < count; index++) {
      const at = index % clumps.list.length;
      const clump = clumps.list[at];
      const [x, , z] = move(clump.centre, clumps.centre, -1);
      // Those of an outer clump fall on its outer side, where they show.
      const away: Vec3 = [x / clumps.halfSize[0], 0, z / clumps.halfSize[2]];
      const outward = unit(move(heading(137.5 * Math.floor(index / clumps.list.length) + 50 * at), away, 1.1));
      const longest = Math.max(Math.min(lengths[at], clump.centre[1] - hem), 0);
      const fall = longest * lerp(1, 0.55, random.next());
      addStrand(surface, host, clumps, { clump, outward, spread: random.between(0.85, 1.15), fall, leaves, width });
    }
  };
}
