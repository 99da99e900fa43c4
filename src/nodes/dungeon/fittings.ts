// Doors, stairs and props.

import type { Prop, Spot } from '../../dungeon/dungeon.js';
import { cellBehind } from '../../dungeon/stairs.js';
import { ARCH_DEPTH, arch, door, openingOf, stairs } from '../../kit/dungeon/doorways.js';
import { PROPS } from '../../kit/dungeon/props.js';
import { RELIEF } from '../../kit/dungeon/stonework.js';
import type { Vec3 } from '../../values/box.js';
import type { Module } from '../modules/assembly.js';
import type { Cells } from './cells.js';
import { asPanel, facingOffset, sizeOf, stretch } from './fit.js';
import type { Chosen, Kit } from './kit.js';

/** A game decides whether a door is shut, so none has a collider. */
const LEAF = { role: 'door', group: 'door', passable: true };
const ARCH = { role: 'wall', group: 'arch', tags: ['arch'] };
/** Degrees that a door stands open. */
const OPEN = 91;
/** Metres between a prop and the edges of its cell. */
const MARGIN = RELIEF + 0.02;

export function doorAt(kit: Kit, { at, facing }: Spot): Module[] {
  const { cell, height } = kit.measures;
  const place: Vec3 = [...at, 0];
  const own = kit.usersModel('door', place, LEAF);
  if (own) {
    const { size, pose } = asPanel(own.kind.asset);
    const [width, tall, thick] = size;
    const across = stretch(width, cell);
    const scale: Vec3 = [across, Math.min(across, stretch(tall, height)), Math.min(across, stretch(thick, cell))];
    const offset = facingOffset(facing, [0, 0, (cell - scale[2] * thick) / 2]);
    return [{ kind: own.kind, place, offset, ...pose(facing, scale) }];
  }
  const hinge: Vec3 = [-openingOf(kit.measures).radius, 0, cell / 2 - ARCH_DEPTH];
  return [
    {
      kind: kit.builtIn('arch', 2, place, ARCH, arch),
      place,
      offset: facingOffset(facing, [0, 0, cell / 2]),
      yaw: facing,
    },
    { kind: kit.builtIn('door', 2, place, LEAF, door), place, offset: facingOffset(facing, hinge), yaw: facing + OPEN },
  ];
}

/** Shrunk, if need be, until all of it lies within its cell and under the ceiling; and with its back to any wall. */
function standing(cells: Cells, kit: Kit, spot: Spot, { kind, scale: asked }: Chosen): Module {
  const { cell, height } = kit.measures;
  const { min, max } = kind.asset.extent;
  const [width, tall, depth] = sizeOf(kind.asset);
  const room = cell - 2 * MARGIN;
  const scale = Math.min(asked, room / Math.max(width, depth), height / tall);
  const ahead = cells.hasWall(spot) ? -room / 2 - scale * min[2] : (-scale * (min[2] + max[2])) / 2;
  const offset = facingOffset(spot.facing, [(-scale * (min[0] + max[0])) / 2, 0, ahead]);
  return { kind, place: [...spot.at, 0], offset, yaw: spot.facing, scale: [scale, scale, scale] };
}

export function propAt(cells: Cells, kit: Kit, prop: Prop): Module {
  const place: Vec3 = [...prop.at, 0];
  const label = { role: 'prop', group: 'prop', tags: [prop.kind] };
  const chosen = kit.usersModel(prop.kind, place, label) ??
    kit.usersModel('props', place, label) ?? {
      kind: kit.builtIn(prop.kind, 3, place, label, PROPS[prop.kind]),
      scale: 1,
    };
  return standing(cells, kit, prop, chosen);
}

export function stairsAt(cells: Cells, kit: Kit, end: 'entrance' | 'exit'): Module[] {
  const spot = cells.dungeon[end];
  const label = { role: 'stairs', group: 'stairs', tags: [end === 'entrance' ? 'up' : 'down'] as const };
  const own = kit.usersModel(end, [...spot.at, 0], { ...label, passable: true });
  if (own) return [standing(cells, kit, spot, own)];
  if (!cells.flights.includes(spot)) return [];
  const place: Vec3 = [...cellBehind(spot), 0];
  const kind = kit.builtIn(`stairs-${label.tags[0]}`, 1, place, label, stairs(label.tags[0]));
  return [{ kind, place, offset: facingOffset(spot.facing, [0, 0, kit.measures.cell / 2]), yaw: spot.facing }];
}
