import { clamp, hypot, lerp } from '../../math/scalar.js';
import type { Vec3 } from '../../values/box.js';
import type { TreeTraits } from './options.js';

/** The room that a tree's wood may fill. */
export interface Crown {
  /** The heights of the first limb and of the trunk's tip. */
  trunk: { base: number; top: number };
  /** The highest limb's angle from the trunk, as a share of the lowest's. */
  topAngle: number;
  /** How far it is from a place to the edge, along a unit vector. */
  reach(from: Vec3, direction: Vec3): number;
  limbLength(from: Vec3, direction: Vec3): number;
}

/** Two half ellipses that meet at the height `widest`, cut off at the bottom where the width is `foot`. */
function egg(widest: number, foot: number): (rise: number) => number {
  return (rise) => {
    const off = rise < widest ? (1 - rise / widest) * Math.sqrt(1 - foot * foot) : (rise - widest) / (1 - widest);
    return Math.sqrt(Math.max(1 - off * off, 0));
  };
}

/** The width of each shape, from 0 to 1, by the share of the way up it. */
const PROFILES: Record<TreeTraits['crownShape'], (rise: number) => number> = {
  round: /* @__PURE__ */ egg(0.42, 0.6),
  oval: /* @__PURE__ */ egg(0.35, 0.35),
  dome: /* @__PURE__ */ egg(0.3, 0.9),
  cone: (rise) => lerp(1, 0.05, rise * (0.7 + 0.3 * rise)),
  column: (rise) => Math.min(1, 0.7 + 2 * rise, 2 * Math.sqrt(1 - rise)),
  umbrella: /* @__PURE__ */ egg(0.8, 0.1),
  fan: () => 1,
};

const REACH_STEPS = 24;

/** The radius of a clump of leaves, or 0 for foliage that has none. */
export function clumpRadius({ foliage, clumpSize, crownWidth, height }: TreeTraits): number {
  const clumped = foliage === 'clumps' || foliage === 'leaves' || foliage === 'strands';
  return clumped ? Math.min(clumpSize * crownWidth, 0.8 * height) / 2 : 0;
}

export function crownOf(traits: TreeTraits): Crown {
  const { crownShape, height } = traits;
  const margin = 0.8 * clumpRadius(traits);
  // The largest clumps, leaves and all, must fit within the width.
  const radius = Math.max(traits.crownWidth / 2 - 1.5 * margin, 0.1 * traits.crownWidth);
  const ceiling = height - margin;
  const top = traits.levels === 0 ? ceiling : Math.min(traits.leader * height, ceiling);
  const base = crownShape === 'fan' ? 0.93 * top : clamp(traits.crownBase * height, 0.02 * top, 0.95 * top);
  const profile = PROFILES[crownShape];
  const stride = hypot(radius, ceiling - base) / REACH_STEPS;

  const holds = (from: Vec3, direction: Vec3, distance: number): boolean => {
    const rise = (from[1] + direction[1] * distance - base) / (ceiling - base);
    const out = hypot(from[0] + direction[0] * distance, from[2] + direction[2] * distance);
    return rise <= 1 && out <= radius * profile(Math.max(rise, 0));
  };
  const reach = (from: Vec3, direction: Vec3): number => {
    // From the outside in, since a limb may start below the crown.
    let inside = REACH_STEPS * stride;
    while (inside > 0 && !holds(from, direction, inside)) inside -= stride;
    for (let step = stride / 2; step > stride / 10; step /= 2)
      if (holds(from, direction, inside + step)) inside += step;
    return Math.max(inside, 0);
  };
  return {
    trunk: { base, top },
    topAngle: crownShape === 'cone' ? 0.95 : crownShape === 'fan' ? 0.12 : crownShape === 'umbrella' ? 0.7 : 0.45,
    reach: crownShape === 'fan' ? () => radius : reach,
    // Measured from the axis, so that the crown follows a trunk that leans.
    limbLength: (from, direction) =>
      crownShape === 'fan' ? 1.1 * radius : Math.max(reach([0, from[1], 0], direction), 0.08 * radius),
  };
}
