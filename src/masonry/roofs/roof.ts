import { layChimneys } from './chimneys.js';
import { layCone } from './cone.js';
import { layPitchedRoof } from './pitched.js';
import { Site } from './site.js';
import type { Built, RoofPlan } from './top.js';

/** All that stands on a building's walls: tiles, timber, gables and chimneys. */
export function buildRoof(plan: RoofPlan): Built {
  const site = new Site(plan);
  const { footprint } = plan;
  const roofline =
    'radius' in footprint ? layCone(site, plan, footprint.radius) : layPitchedRoof(site, plan, footprint.rings);
  layChimneys(site, plan, roofline);
  return site.finish();
}
