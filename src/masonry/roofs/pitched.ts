// Hip and gable roofs.

import { clamp, hypot, lerp } from '../../math/scalar.js';
import type { Vec2 } from '../../values/box.js';
import { heading } from '../rotations.js';
import type { Roofline } from './chimneys.js';
import { layGable } from './gable.js';
import { insetFrom, type Seam, type Side } from './outline.js';
import { type Pitch, pitchOf } from './pieces.js';
import { layRolls } from './ridges.js';
import type { Site } from './site.js';
import { type Skeleton, skeletonOf } from './skeleton.js';
import { laySlope } from './slope.js';
import { type Edge, holds } from './spans.js';
import type { RoofPlan } from './top.js';

export function layPitchedRoof(site: Site, plan: RoofPlan, rings: readonly (readonly Vec2[])[]): Roofline {
  const pitch = pitchOf(plan.pitch);
  const skeleton = skeletonOf(rings, plan.overhang, plan.roof === 'gable');
  for (const [side, seams] of skeleton.slopes) laySlope(site, plan, pitch, side, seams);
  for (const gable of skeleton.gables) layGable(site, plan, pitch, gable);
  const ridges = skeleton.seams.filter(({ kind }) => kind === 'ridge');
  const taken = new Set<string>();
  for (const ridge of ridges) {
    const names = ridge.sides.map((side) => side.id).sort();
    let id = `ridge${names.join('-')}`;
    while (taken.has(id)) id += "'";
    taken.add(id);
    layRolls(site, plan, pitch, ridge, id);
  }
  return rooflineOf(skeleton, ridges, pitch, plan.overhang);
}

function lengthOf({ from, to }: Seam): number {
  return hypot(to[0] - from[0], to[2] - from[2]);
}

function rooflineOf({ slopes }: Skeleton, ridges: readonly Seam[], pitch: Pitch, overhang: number): Roofline {
  const regions = [...slopes].map(([side, seams]) => ({
    side,
    edges: seams.map(({ from, to }): Edge => [from[0], from[2], to[0], to[2]]),
  }));
  const sideAt = ([x, z]: Vec2): Side | undefined => regions.find(({ edges }) => holds(edges, x, z))?.side;
  const highest = Math.max(...ridges.map(({ from, to }) => Math.max(from[1], to[1])));
  const level = ridges.filter(
    (ridge) =>
      Math.min(ridge.from[1], ridge.to[1]) > highest / 2 &&
      lengthOf(ridge) > 1 + 3 * Math.abs(ridge.to[1] - ridge.from[1]),
  );
  return {
    heightAt(place) {
      const side = sideAt(place);
      return side ? insetFrom(side, ...place) * pitch.tangent : 0;
    },
    ridgeNear(place) {
      const seams = slopes.get(sideAt(place) as Side) ?? [];
      return Math.max(0, ...seams.map(({ from, to }) => Math.max(from[1], to[1]))) * pitch.tangent;
    },
    turnAt(place) {
      const { dx, dz } = sideAt(place) ?? regions[0].side;
      return heading(dx, dz);
    },
    suggest(along, across) {
      // Beside a level ridge and towards one of its ends, or else high on a hip.
      const choice =
        level.length > 0 ? level : ridges.filter(({ from, to }) => Math.max(from[1], to[1]) > 0.9 * highest);
      const ridge = choice[Math.floor(along * choice.length)];
      const { from, to } = ridge;
      const within = (along * choice.length) % 1;
      const margin = Math.min((overhang + 0.9) / lengthOf(ridge), 0.5);
      const towardsEnd = lerp(margin, 1 - margin, within < 0.5 ? 0.6 * within : 0.4 + 0.6 * within);
      const share = level.length > 0 ? towardsEnd : from[1] < to[1] ? 0.85 : 0.15;
      const aside = ((across < 0.5 ? -1 : 1) * clamp(lerp(from[1], to[1], share) - 0.9, 0, 0.62)) / lengthOf(ridge);
      return [
        lerp(from[0], to[0], share) - (to[2] - from[2]) * aside,
        lerp(from[2], to[2], share) + (to[0] - from[0]) * aside,
      ];
    },
  };
}
