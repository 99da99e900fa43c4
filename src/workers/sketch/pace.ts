// A drag bends a curve far from the pointer too, but only slightly. Those parts take turns, so each frame has fewer to show.

import type { Unit } from '../../masonry/survey.js';
import type { Box } from '../../values/box.js';

/** Metres that a part may lag behind a drag. */
const SLIGHT = 0.12;
/** Frames in which every part has its turn. */
const TURNS = 4;

export class SketchPace {
  /** Where each part was last shown, the longest ago first. */
  private readonly shown = new Map<string, Box>();
  private wasChanging = false;

  /** The ids of those that can wait for a later frame. None can, unless this frame and the last both brought changes. */
  waiting(due: readonly Unit[], isChanging: boolean): Set<string> {
    const isDrag = isChanging && this.wasChanging;
    this.wasChanging = isChanging;
    const slight = new Set(due.filter((unit) => isDrag && this.hasBarelyMoved(unit)).map(({ id }) => id));
    // If nothing has moved, the change is one of height or of looks, and shows everywhere.
    if (slight.size === due.length) return new Set();
    const inTurn = [...this.shown.keys()].filter((id) => slight.has(id));
    return new Set(inTurn.slice(Math.ceil(inTurn.length / TURNS)));
  }

  noteShown(id: string, unit: Unit | undefined): void {
    this.shown.delete(id);
    if (unit) this.shown.set(id, unit.body.bounds);
  }

  private hasBarelyMoved({ id, body }: Unit): boolean {
    return this.shown.get(id)?.every((side, at) => Math.abs(side - body.bounds[at]) < SLIGHT) ?? false;
  }
}
