import { CORRIDOR, DOOR, type Dungeon } from '../../dungeon/dungeon.js';
import { passageOf } from '../../dungeon/gate.js';
import { cellBehind } from '../../dungeon/stairs.js';
import { move } from '../../values/vectors.js';
import type { Module } from '../modules/assembly.js';
import { bedrockOf } from './bedrock.js';
import { caveBlocksOf } from './cave-blocks.js';
import { Cells } from './cells.js';
import { doorAt, propAt, stairsAt } from './fittings.js';
import type { Kit } from './kit.js';
import { markersOf } from './markers.js';
import type { DungeonParams } from './params.js';
import { ceilingsOf, floorsOf } from './slabs.js';
import { outerWallsOf, wallsOf } from './walls.js';

/** With the passage to its gate dug, which its grid shows as rock, as it does the flights. */
function withPassage(dungeon: Dungeon): Dungeon {
  const [columns, rows] = dungeon.size;
  const cells = dungeon.cells.slice();
  for (const [column, row] of passageOf(dungeon)) cells[column + columns * row] = row < rows - 1 ? CORRIDOR : DOOR;
  return { ...dungeon, cells };
}

function isRough(kit: Kit, { style }: DungeonParams): boolean {
  return style === 'caves' && !kit.has('wall') && !kit.has('floor');
}

/** Built-in stairs are cut into built-in rock, so a user's walls have none. */
function cellsOf(dungeon: Dungeon, kit: Kit): Cells {
  const bare = new Cells(dungeon, []);
  const built = (['entrance', 'exit'] as const).filter((end) => !kit.has(end) && !kit.has('wall'));
  const flights = built.map((end) => dungeon[end]).filter((spot) => bare.hasWall(spot));
  const shared = flights.length === 2 && cellBehind(flights[0]).join() === cellBehind(flights[1]).join();
  return new Cells(dungeon, shared ? [flights[1]] : flights);
}

function* shellOf(cells: Cells, kit: Kit, params: DungeonParams): Generator<Module> {
  const { torches, ceiling = kit.has('ceiling') } = params;
  if (isRough(kit, params)) {
    yield* caveBlocksOf(cells, kit, ceiling);
    return;
  }
  yield* floorsOf(cells, kit);
  yield* wallsOf(cells, kit, torches && (kit.has('torch') || !kit.has('wall')));
  if (!kit.has('wall')) yield* [...bedrockOf(cells, kit), ...outerWallsOf(cells, kit)];
  if (ceiling) yield* ceilingsOf(cells, kit);
}

/** Raised until nothing lies under the ground. */
function onLand(modules: readonly Module[]): Module[] {
  const bottomOf = ({ kind, offset, scale }: Module): number =>
    (offset?.[1] ?? 0) + (kind.asset?.extent.min[1] ?? 0) * (scale?.[1] ?? 1);
  const lowest = modules.reduce((least, module) => Math.min(least, bottomOf(module)), 0);
  return modules.map((module) => ({ ...module, offset: move(module.offset ?? [0, 0, 0], [0, -lowest, 0]) }));
}

/** All of a dungeon in 3D. Alone, its floor lies at y = 0. */
export function assemble(dungeon: Dungeon, kit: Kit, params: DungeonParams): Module[] {
  const cells = cellsOf(params.gate ? withPassage(dungeon) : dungeon, kit);
  const gateway = params.gate && !isRough(kit, params) ? passageOf(dungeon).slice(-1) : [];
  const markers = Object.values(markersOf(dungeon)).flat();
  const modules = [
    ...shellOf(cells, kit, params),
    ...dungeon.doors.flatMap((door) => doorAt(kit, door)),
    ...gateway.flatMap((at) => doorAt(kit, { at, facing: 0 })),
    ...stairsAt(cells, kit, 'entrance'),
    ...stairsAt(cells, kit, 'exit'),
    ...dungeon.props.map((prop) => propAt(cells, kit, prop)),
    ...markers.map(
      ({ at, facing, ...label }): Module => ({ kind: { role: 'marker', ...label }, place: [...at, 0], yaw: facing }),
    ),
  ];
  return params.land ? onLand(modules) : modules;
}
