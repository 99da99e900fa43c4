// A tree's skeleton. As in Weber and Penn's "Creation and Rendering of Realistic Trees", each level of branches grows
// along the one before, and the shape of the crown sets their lengths.

import { type Color, hexColor } from '../../math/color.js';
import type { Random } from '../../math/random.js';
import { clamp, hypot, lerp } from '../../math/scalar.js';
import { cosDegrees, sinDegrees } from '../../math/trigonometry.js';
import type { Vec3 } from '../../values/box.js';
import { cross, move, scaled } from '../../values/vectors.js';
import { type Skeleton, SkeletonBuilder } from '../skeleton.js';
import { across, astray, heading, UP, unit } from '../vectors.js';
import { type Crown, crownOf } from './crown.js';
import { atOrder, type TreeTraits } from './options.js';

/** A trunk, limb or branch: it leaves the node `from`, and runs through the nodes `first` to `last`. */
export interface Shoot {
  order: number;
  from: number;
  first: number;
  last: number;
  length: number;
}

export interface Wood {
  skeleton: Skeleton;
  /** The trunk is the first. */
  shoots: Shoot[];
}

/** A place on a shoot from which others grow. */
interface Joint {
  node: number;
  position: Vec3;
  direction: Vec3;
  radius: number;
  /** From 0 at the shoot's first fork to 1 at its last. */
  share: number;
}

interface Growth {
  traits: TreeTraits;
  crown: Crown;
  random: Random;
  builder: SkeletonBuilder;
  bark: Color;
  stalk: Color;
  shoots: Shoot[];
}

/** In trunk radii. */
const FOOT = { radius: 1.3, flareHeight: 2.6 };
/** The share of a limb or branch that is bare. */
const FIRST_FORK = 0.35;
const RINGS = 26;

function branchOff(direction: Vec3, turn: number, angle: number): Vec3 {
  const side = across(direction);
  const outward = move(scaled(side, cosDegrees(turn)), cross(direction, side), sinDegrees(turn));
  return move(scaled(direction, cosDegrees(angle)), outward, sinDegrees(angle));
}

/** The stalks of fronds are green, and the twigs of a tree with flecked bark are dark. */
function colorOf({ traits, bark, stalk }: Growth, order: number): Color {
  if (traits.foliage === 'fronds' && order === traits.levels) return stalk;
  return scaled(bark, traits.bark === 'flecked' && order > 1 ? 0.2 : 0.8);
}

function growShoot(growth: Growth, start: Joint, aim: Vec3, length: number, radius: number, order: number): void {
  const { traits, random, builder } = growth;
  const forks = order < traits.levels ? atOrder(traits.branches, order + 1) : 0;
  const steps = forks > 0 ? forks + 2 : order === 1 ? 6 : 3;
  const droop = 2 * atOrder(traits.droop, order);
  const first = builder.nodeCount;
  const joints: Joint[] = [];
  const color = colorOf(growth, order);
  let { node, position } = start;
  let direction = aim;
  let grown = 0;
  for (let step = 1; step <= steps; step++) {
    const along =
      forks === 0 ? step / steps : step === 1 ? FIRST_FORK / 2 : lerp(FIRST_FORK, 1, (step - 2) / (steps - 2));
    const stride = along - grown;
    position = move(position, direction, length * stride);
    // What meets the ground runs along it.
    if (position[1] < radius) position = [position[0], radius, position[2]];
    const thickness = radius * lerp(1, 0.2, along);
    node = builder.addNode(node, position, thickness, order, color);
    if (step > 1 && joints.length < forks)
      joints.push({ node, position, direction, radius: thickness, share: (step - 2) / forks });
    direction = unit(
      move(move(direction, UP, -droop * stride), astray(random), 1.1 * traits.gnarl * Math.sqrt(stride)),
    );
    grown = along;
  }
  growth.shoots.push({ order, from: start.node, first, last: node, length });

  const turn = random.between(0, 360);
  joints.forEach((joint, index) => {
    const angle = atOrder(traits.angle, order + 1) * random.between(0.85, 1.15);
    const way = branchOff(joint.direction, turn + index * traits.phyllotaxis, angle);
    const wanted = length * traits.lengthRatio * lerp(1, 0.6, joint.share) * random.between(0.8, 1.2);
    const allowed = clamp(growth.crown.reach(joint.position, way), 0.35 * wanted, wanted);
    growShoot(growth, joint, way, allowed, joint.radius * 0.72, order + 1);
  });
}

/** The heights of the trunk's nodes, and which of them bear limbs. */
function trunkStations({ traits, crown }: Growth): { height: number; share?: number }[] {
  const { top, base } = crown.trunk;
  const whorls = traits.levels > 0 ? Math.ceil(atOrder(traits.branches, 1) / traits.whorl) : 0;
  const flare = Math.min(FOOT.flareHeight * traits.trunkRadius, base / 2);
  const bare = traits.bark === 'ringed' ? RINGS : 3;
  const forks = Array.from({ length: whorls }, (_, whorl) => ({
    height: lerp(base, top, whorl / (whorls + 0.3)),
    share: whorls > 1 ? whorl / (whorls - 1) : 0.3,
  }));
  const below = Array.from({ length: bare }, (_, at) => ({ height: lerp(flare, base, at / bare) }));
  return [{ height: 0.4 * flare }, ...below, ...forks, { height: top }];
}

function growTrunk(growth: Growth): Joint[] {
  const { traits, crown, random, builder, bark } = growth;
  const { top, base } = crown.trunk;
  const { trunkRadius } = traits;
  const lean = scaled(heading(random.between(0, 360)), sinDegrees(traits.lean * random.between(0.6, 1)));
  const joints: Joint[] = [];
  let position: Vec3 = [0, 0, 0];
  let wander: Vec3 = [0, 0, 0];
  let node = builder.addNode(-1, position, FOOT.radius * trunkRadius, 0, scaled(bark, 0.5));
  trunkStations(growth).forEach(({ height, share }, station) => {
    const rise = height - position[1];
    const kink = 0.75 * traits.gnarl * Math.sqrt(rise / top);
    wander = move(scaled(wander, 0.4), astray(random), kink);
    // The foot is upright, so that it stands flat.
    const slope = station === 0 ? UP : move(wander, lean, 1.5 - (1.6 * height) / top);
    const direction: Vec3 = [slope[0], 1, slope[2]];
    position = move(position, direction, rise);
    const groove = traits.bark === 'ringed' && share === undefined && station % 2 === 0;
    const taper = height <= base ? lerp(1, 0.8, height / base) : lerp(0.8, 0.1, (height - base) / (top - base));
    const radius = trunkRadius * (station === 0 ? 1.1 : groove ? 0.86 * taper : taper);
    node = builder.addNode(node, position, radius, 0, scaled(bark, groove ? 0.55 : height > base ? 0.85 : 1));
    if (share !== undefined) joints.push({ node, position, direction: unit(direction), radius, share });
  });
  growth.shoots.push({ order: 0, from: 0, first: 1, last: node, length: hypot(...position) });
  return joints;
}

export function growWood(traits: TreeTraits, random: Random, stalk: Color): Wood {
  const crown = crownOf(traits);
  const builder = new SkeletonBuilder();
  const growth: Growth = { traits, crown, random, builder, bark: hexColor(traits.barkColor), stalk, shoots: [] };
  const joints = growTrunk(growth);
  const limbs = traits.levels > 0 ? atOrder(traits.branches, 1) : 0;
  const turn = random.between(0, 360);
  const slimness = clamp(2 / Math.sqrt(limbs), 0.15, 0.75);
  for (let limb = 0; limb < limbs; limb++) {
    const whorl = Math.floor(limb / traits.whorl);
    const joint = joints[whorl];
    const around = turn + whorl * traits.phyllotaxis + (360 * limb) / traits.whorl + random.between(-12, 12);
    const angle = atOrder(traits.angle, 1) * lerp(1, crown.topAngle, joint.share) * random.between(0.93, 1.07);
    const aim = branchOff(joint.direction, around, angle);
    const bent = unit(move(aim, UP, -0.8 * atOrder(traits.droop, 1)));
    const length = crown.limbLength(joint.position, bent) * random.between(0.85, 1.08);
    growShoot(growth, joint, aim, length, joint.radius * slimness, 1);
  }
  return { skeleton: builder.finish(), shoots: growth.shoots };
}
