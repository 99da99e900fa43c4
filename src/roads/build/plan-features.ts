import type { Ground } from '../../values/land.js';
import type { ThingLabel } from '../../values/things.js';
import type { PlanFeature } from '../../values/works.js';
import type { Deck } from './deck.js';
import { drapeLine } from './drape.js';
import { LIFT } from './earthworks.js';

/** Named by the station at which it was planned to start. */
export function bridgeId(deck: Deck, span: number): string {
  return `${deck.id}/bridge-${deck.plannedSpans[span][0] - deck.cap}`;
}

function centreLine(deck: Deck, first: number, last: number): Required<Pick<PlanFeature, 'points' | 'widths'>> {
  const columns = [deck.x, deck.y, deck.z];
  return {
    points: new Float64Array(3 * (last - first + 1)).map((_, at) => columns[at % 3][first + Math.floor(at / 3)]),
    widths: deck.half.slice(first, last + 1).map((half) => 2 * half),
  };
}

/** A road's centre line, across its bridges, and then each bridge's. */
export function featuresOf(deck: Deck, label: Omit<ThingLabel, 'role'>, ground: Ground): PlanFeature[] {
  const line = centreLine(deck, deck.cap, deck.x.length - 1 - deck.cap);
  const isCarried = (station: number): boolean =>
    deck.spans.some(([first, last]) => first <= station + deck.cap && station + deck.cap < last);
  return [
    { ...label, id: deck.id, role: 'road', ...(deck.draped ? drapeLine(line, ground, LIFT, isCarried) : line) },
    ...deck.spans.map(([first, last], span) => ({
      ...label,
      id: bridgeId(deck, span),
      role: 'bridge',
      parent: deck.id,
      ...centreLine(deck, first, last),
    })),
  ];
}
