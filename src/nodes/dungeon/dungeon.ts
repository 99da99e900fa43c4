import type { Dungeon } from '../../dungeon/dungeon.js';
import { generateDungeon } from '../../dungeon/generate-dungeon.js';
import { type DungeonOptions, settle } from '../../dungeon/options.js';
import { defineNode, type NodeContext } from '../../graph/define-node.js';
import { contentHash } from '../../math/content-hash.js';
import type { Vec2 } from '../../values/box.js';
import { type Problem, WorldloomError } from '../../values/problem.js';
import { lazy } from '../../values/value.js';
import { Frame } from '../modules/frame.js';
import { placeModules } from '../modules/place-modules.js';
import { type Gate, plainApproach, withApproach } from './approach.js';
import { assemble } from './assemble.js';
import { gridOf } from './grid.js';
import { Kit } from './kit.js';
import { type DungeonParams, dungeonParams } from './params.js';

/** Modules to a cell: a floor, a share of the walls and of what stands by them, and perhaps a ceiling. */
const PER_CELL = 2;

/** The kernel's options, refused now, and at their place in the document, if they cannot be met. */
function optionsOf(params: DungeonParams, context: NodeContext): DungeonOptions {
  const { size, style, roomSize, padding, corridorWidth, loops, doors, props, rock, smoothing, gate } = params;
  const options = {
    size,
    style,
    roomSize,
    padding,
    corridorWidth,
    loops,
    doors,
    props,
    rock,
    smoothing,
    gate,
    seed: context.seed,
  };
  try {
    settle(options);
    return options;
  } catch (error) {
    if (!(error instanceof WorldloomError)) throw error;
    return context.fail(error.code, error.message, [error.details.path ?? 'size']);
  }
}

function lostWarning({ rooms, lostRooms }: Dungeon): Problem {
  const [placed, wanted] = [rooms.length, rooms.length + lostRooms];
  const advice = 'Raise the least "roomSize", or lower "corridorWidth".';
  const message = `${placed} of ${wanted} rooms were dug: no corridor fitted the rest, which are left as rock. ${advice}`;
  return { code: 'ROOMS_LOST', message, wanted, placed };
}

export const dungeon = /* @__PURE__ */ defineNode({
  type: 'dungeon',
  revision: 3,
  family: 'Grids',
  help: 'Rooms and corridors, or caves, with doors, props, an entrance and a far exit: as a grid, and in 3D. On a land it has a gate, and a road may lead to its `approach`.',
  output: ['scene', 'land'],
  ports: { grid: 'scene', approach: 'points' },
  params: dungeonParams,
  evaluate(given, context) {
    const { land, size, center, yaw, gate: isGated = land !== undefined } = given;
    const params = { ...given, gate: isGated };
    const options = optionsOf(params, context);
    const plan = lazy(() => generateDungeon(options));
    context.once(
      () => contentHash(options),
      function* (warn) {
        yield 0;
        if (params.style === 'rooms' && plan().lostRooms > 0) warn(lostWarning(plan()));
      },
    );
    const kit = lazy(() => new Kit(params, context));
    const cellSize = (): Vec2 => [kit().measures.cell, kit().measures.cell];
    const { output, grid } = placeModules(context, params, {
      size,
      perColumn: PER_CELL,
      cellSize,
      grid: lazy(() => gridOf(plan(), context.salt)),
      modules: () => assemble(plan(), kit(), params),
    });
    const gate: Gate = {
      frame: lazy(() => new Frame(size, cellSize(), center, yaw)),
      column: () => (isGated ? plan().entrance.at[0] : (size[0] - 1) / 2),
    };
    return land && isGated && output.kind === 'land'
      ? { grid, ...withApproach(context, output, gate, { ...params, land }) }
      : { grid, output, approach: plainApproach(context, gate) };
  },
});
