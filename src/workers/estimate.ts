import type { Steps } from '../graph/define-node.js';
import { lerp } from '../math/scalar.js';
import { type Box, boxArea, intersectBoxes, padBox } from '../values/box.js';
import type { Layer } from '../values/land.js';
import { LIMITS } from '../values/limits.js';

export interface LayerEstimate {
  node: string;
  /** Places that it would try. */
  candidates: number;
  /** Things that it would place: at most `candidates`. */
  things: number;
}

const SURELY_WITHIN_LIMITS = 1_000_000;
const PROBES_PER_SIDE = 4;
const CANDIDATES_PER_PROBE = 100;

/** What the layers would cost in a box. Only where they might be past a limit does it try small parts to find out. */
export function* estimateLayers(layers: readonly Layer[], box: Box): Steps<LayerEstimate[]> {
  const estimates = layers.map((layer) => ({
    node: layer.node,
    candidates: layer.candidates(box),
    things: layer.candidates(box),
  }));
  const total = estimates.reduce((sum, estimate) => sum + estimate.candidates, 0);
  if (total <= SURELY_WITHIN_LIMITS || total > LIMITS.candidates) return estimates;

  for (const [index, layer] of layers.entries()) {
    const estimate = estimates[index];
    if (estimate.candidates < LIMITS.instances / 100) continue;
    const half = Math.sqrt((boxArea(box) * CANDIDATES_PER_PROBE) / estimate.candidates) / 2;
    let tried = 0;
    let placed = 0;
    for (let probe = 0; probe < PROBES_PER_SIDE * PROBES_PER_SIDE; probe++) {
      const x = lerp(box[0], box[2], ((probe % PROBES_PER_SIDE) + 0.5) / PROBES_PER_SIDE);
      const z = lerp(box[1], box[3], (Math.floor(probe / PROBES_PER_SIDE) + 0.5) / PROBES_PER_SIDE);
      const part = intersectBoxes(padBox([x, z, x, z], half), box) ?? box;
      tried += layer.candidates(part);
      placed += layer.claims(part).count;
    }
    estimate.things *= tried > 0 ? Math.min(placed / tried, 1) : 0;
    yield (index + 1) / layers.length;
  }
  return estimates;
}
