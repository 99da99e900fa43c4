// Hip and gable roofs.

import type { Vec2 } from '../../values/box.js';
import type { Roofline } from './chimneys.js';
import { layGable } from './gable.js';
import { pitchOf } from './pieces.js';
import { layRolls } from './ridges.js';
import { rooflineOf } from './roofline.js';
import type { Site } from './site.js';
import { skeletonOf } from './skeleton.js';
import { laySlope } from './slope.js';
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
  return rooflineOf(skeleton, pitch, plan.overhang);
}
