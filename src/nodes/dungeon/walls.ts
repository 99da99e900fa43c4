// Walls, their corners and what hangs on them. The slot in a wall's id is its facing in quarter turns.

import { CORRIDOR, DOOR, FLOOR, type Spot } from '../../dungeon/dungeon.js';
import { cellBehind } from '../../dungeon/stairs.js';
import { banner, torch } from '../../kit/dungeon/lights.js';
import { pier, quoins, RELIEF, TORCH_HEIGHT, type WallEnds, wall } from '../../kit/dungeon/stonework.js';
import type { Vec3 } from '../../values/box.js';
import type { Module, ModuleKind } from '../modules/assembly.js';
import type { Cells } from './cells.js';
import { asPanel, facingOffset, sizeOf, stretch } from './fit.js';
import type { Kit } from './kit.js';

const FACINGS = [0, 90, 180, 270];
/** The most of a cell that a user's pillar or torch may span, and that a user's wall may be thick. */
const SLENDER = 0.4;
const WALL = { role: 'wall', group: 'wall' };
const CORNER = { role: 'wall', group: 'corner', tags: ['corner'] };
const HUNG = { role: 'prop', group: 'hung', passable: true };

function placeOf({ at, facing }: Spot): Vec3 {
  return [at[0], at[1], facing / 90];
}

/** Torches hang evenly along a wall, from its middle out, with now and then a banner between two. */
function hangingAt(cells: Cells, kit: Kit, spot: Spot): 'torch' | 'banner' | undefined {
  const under = cells.at(spot.at);
  if (under === DOOR) return undefined;
  const reach = (way: number): number => {
    let count = 0;
    while (cells.hasWall(cells.beside(spot, way * (count + 1)))) count++;
    return count;
  };
  if (
    cells.flights.some((flight) =>
      [-1, 1].some((way) => placeOf(cells.beside(flight, way)).join() === placeOf(spot).join()),
    )
  )
    return 'torch';
  if (under === CORRIDOR) return spot.facing < 180 && (spot.at[0] + spot.at[1]) % 4 === 0 ? 'torch' : undefined;
  const [left, right] = [reach(-1), reach(1)];
  if (under !== FLOOR || Math.min(left, right) === 0) return undefined;
  if (Math.min(left, right) % 3 === 1 && left !== right + 1) return 'torch';
  return Math.abs(left - right) <= 1 && kit.chance(placeOf(spot), 'banner') < 0.6 ? 'banner' : undefined;
}

function hanging(kit: Kit, spot: Spot, what: 'torch' | 'banner'): Module[] {
  const { cell, height } = kit.measures;
  const [place, label] = [placeOf(spot), { ...HUNG, tags: [what] }];
  const own = what === 'torch' ? kit.usersModel('torch', place, label) : undefined;
  const pose = (offset: Vec3): Omit<Module, 'kind'> => ({
    place,
    offset: facingOffset(spot.facing, offset),
    yaw: spot.facing,
  });
  if (!own) {
    const kind = kit.builtIn(what, 1, place, label, what === 'torch' ? torch : banner);
    return [{ kind, ...pose([0, 0, (kit.has('wall') ? -RELIEF : 0) - cell / 2]) }];
  }
  const [width, tall, depth] = sizeOf(own.kind.asset);
  const scale = Math.min(own.scale, (SLENDER * cell) / Math.max(width, 2 * depth), (SLENDER * height) / tall);
  const offset: Vec3 = [0, TORCH_HEIGHT * height - (scale * tall) / 2, (scale * depth - cell) / 2];
  return [{ kind: own.kind, scale: [scale, scale, scale], ...pose(offset) }];
}

function builtInWall(kit: Kit, place: Vec3, ends: WallEnds): ModuleKind {
  const { left, right, lit } = ends;
  const name = `wall${left ? '' : '-start'}${right ? '' : '-end'}${lit ? '-lit' : ''}`;
  return kit.builtIn(name, left && right && !lit ? 4 : 2, place, { ...WALL, passable: true }, wall(ends));
}

/** A user's wall has its face on the edge of the cell. The built-in one only clothes the rock, which is its collider. */
function wallAt(cells: Cells, kit: Kit, spot: Spot, lit: boolean): Module {
  const { cell, height } = kit.measures;
  const place = placeOf(spot);
  const behindEdge = (metres: number): Vec3 => facingOffset(spot.facing, [0, 0, -cell / 2 - metres]);
  const own = kit.usersModel('wall', place, WALL);
  if (own) {
    const { size, pose } = asPanel(own.kind.asset);
    const through = Math.min(stretch(size[0], cell), stretch(size[2], SLENDER * cell));
    const scale: Vec3 = [stretch(size[0], cell), stretch(size[1], height), through];
    return { kind: own.kind, place, offset: behindEdge((through * size[2]) / 2), ...pose(spot.facing, scale) };
  }
  const [left, right] = [-1, 1].map((way) => cells.hasWall(cells.beside(spot, way)));
  return { kind: builtInWall(kit, place, { left, right, lit }), place, offset: behindEdge(0), yaw: spot.facing };
}

/** At the corner behind a spot and toward its -X, if a wall turns there. */
function cornerAt(cells: Cells, kit: Kit, spot: Spot): Module[] {
  const { cell, height } = kit.measures;
  const across = cells.beside(spot, -1);
  const [behind, aside, diagonal] = [
    cells.isSolid(cellBehind(spot)),
    cells.isSolid(across.at),
    cells.isSolid(cellBehind(across)),
  ];
  const inner = behind && aside;
  if (!inner && !(diagonal && !behind && !aside)) return [];
  const place = placeOf(spot);
  const pose = { place, offset: facingOffset(spot.facing, [-cell / 2, 0, -cell / 2]), yaw: spot.facing };
  const own = kit.usersModel('corner', place, CORNER);
  if (own) {
    const [width, tall, depth] = sizeOf(own.kind.asset);
    const girth = Math.min(stretch(tall, height), stretch(Math.max(width, depth), SLENDER * cell));
    return [{ kind: own.kind, scale: [girth, stretch(tall, height), girth], ...pose }];
  }
  const label = { ...CORNER, passable: true };
  return [{ kind: kit.builtIn(inner ? 'pier' : 'quoins', 2, place, label, inner ? pier : quoins), ...pose }];
}

export function* wallsOf(cells: Cells, kit: Kit, torches: boolean): Generator<Module> {
  const cornered = kit.has('corner') || !kit.has('wall');
  for (const at of cells.open()) {
    for (const facing of FACINGS) {
      const spot = { at, facing };
      if (cornered) yield* cornerAt(cells, kit, spot);
      if (!cells.hasWall(spot)) continue;
      const hung = torches ? hangingAt(cells, kit, spot) : undefined;
      yield wallAt(cells, kit, spot, hung === 'torch');
      if (hung) yield* hanging(kit, spot, hung);
    }
  }
}

/** The built-in wall all round the outside, as if open cells lay beyond the border. */
export function* outerWallsOf(cells: Cells, kit: Kit): Generator<Module> {
  const { size } = cells.dungeon;
  const half = kit.measures.cell / 2;
  for (const facing of FACINGS) {
    const length = size[(facing / 90) % 2];
    for (let along = 0; along < length; along++) {
      const [column, row] = [
        [along, size[1] - 1],
        [size[0] - 1, length - 1 - along],
        [length - 1 - along, 0],
        [0, along],
      ][facing / 90];
      if (!cells.isSolid([column, row])) continue;
      const place: Vec3 = [column, row, facing / 90];
      const ends = { left: along > 0, right: along < length - 1, lit: false };
      yield { kind: builtInWall(kit, place, ends), place, offset: facingOffset(facing, [0, 0, half]), yaw: facing };
      if (ends.right) continue;
      const kind = kit.builtIn('quoins', 2, place, { ...CORNER, passable: true }, quoins);
      yield { kind, place, offset: facingOffset(facing, [half, 0, half]), yaw: facing };
    }
  }
}
