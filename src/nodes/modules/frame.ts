// Where an assembly lies in the world.

import { type Box, padBox, type Vec2 } from '../../values/box.js';
import { boxAround, cornersOf } from '../../values/flat.js';
import type { Layer } from '../../values/land.js';
import { toLocal, toWorld } from '../settlement/outlines.js';
import type { Assembly, Module } from './assembly.js';
import type { SiteParams } from './params.js';

/** An assembly in its place. */
export interface Standing {
  readonly assembly: Assembly;
  frame(): Frame;
  /** Of all but the land. */
  key(): string;
  /** Its things, with its ground at a height. */
  layerAt(floor: () => number): Layer;
}

export class Frame {
  /** It holds every cell, and the anchor of every module. */
  readonly box: Box;

  /** `at` is the middle of the grid, and `yaw` its turn in degrees. */
  constructor(
    readonly size: Vec2,
    readonly cellSize: Vec2,
    readonly at: Vec2,
    readonly yaw: number,
  ) {
    // Walls may stand on the outer edges, or just past them.
    const corners = cornersOf(padBox([0, 0, size[0], size[1]], 0.5));
    this.box = boxAround(corners.map((corner) => this.toWorld(corner)));
  }

  /** From cells east and south of the north-west corner. */
  toWorld([column, row]: Vec2): Vec2 {
    const { size, cellSize } = this;
    return toWorld(this, [(column - size[0] / 2) * cellSize[0], (row - size[1] / 2) * cellSize[1]]);
  }

  toCells(place: Vec2): Vec2 {
    const { size, cellSize } = this;
    const [x, z] = toLocal(this, place);
    return [x / cellSize[0] + size[0] / 2, z / cellSize[1] + size[1] / 2];
  }

  anchorOf({ place, offset }: Module): Vec2 {
    const [x, , z] = offset ?? [0, 0, 0];
    return this.toWorld([place[0] + 0.5 + x / this.cellSize[0], place[1] + 0.5 + z / this.cellSize[1]]);
  }
}

export function frameOf(assembly: Assembly, { center, yaw }: SiteParams): Frame {
  return new Frame(assembly.size, assembly.cellSize(), center, yaw);
}
