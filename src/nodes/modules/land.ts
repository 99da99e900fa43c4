// An assembly built into a land.

import type { NodeContext } from '../../graph/define-node.js';
import { hexColor } from '../../math/color.js';
import { contentHash } from '../../math/content-hash.js';
import { hashSeed } from '../../math/hash.js';
import { type Box, boxesTouch, boxOwns, padBox, type Vec2 } from '../../values/box.js';
import { boxAround } from '../../values/flat.js';
import type { Ground, Land } from '../../values/land.js';
import { formatCount } from '../../values/limits.js';
import { boxOfSamples, type Positions } from '../../values/samples.js';
import { lazy } from '../../values/value.js';
import type { Piece } from '../../values/works.js';
import { addWorks } from '../land/add-works.js';
import { bareEarth } from '../land/bare-earth.js';
import { marksOf } from '../land/marks.js';
import { foundationUnder } from './foundation.js';
import type { Frame, Standing } from './frame.js';
import type { SiteParams } from './params.js';
import { Plot } from './plot.js';
import { levelTerrace, surveyTerrace, type Terrace, terraceReach } from './terrace.js';

/** Metres from the ground up to the modules, so that one with no thickness does not flicker. */
const LIFT = 0.02;
/** Metres beyond the plot that are claimed. */
const VERGE = 0.5;
/** Cells along each side of a piece of foundation. */
const BLOCK = 4;

interface Block {
  readonly name: string;
  readonly cells: Vec2[];
  readonly box: Box;
}

function blocksOf(plot: Plot): Block[] {
  const blocks = new Map<string, Vec2[]>();
  for (const cell of plot.cells) {
    const name = cell.map((index) => index - (index % BLOCK)).join();
    blocks.get(name)?.push(cell) ?? blocks.set(name, [cell]);
  }
  return Array.from(blocks, ([name, cells]) => ({
    name,
    cells,
    box: padBox(boxAround(cells.flatMap((cell) => plot.corners(cell))), VERGE),
  }));
}

function tallyMishaps(context: NodeContext, frame: () => Frame, terrace: () => Terrace, underwater: boolean): void {
  const tally = (list: 'wet' | 'taken', code: string, what: string): void =>
    context.tally({
      count: (box) => (boxesTouch(box, frame().box) ? terrace()[list].filter((at) => boxOwns(box, ...at)).length : 0),
      warning: (cells) => ({ code, message: `${formatCount(cells)} of its cells ${what}.`, cells }),
    });
  if (!underwater) tally('wet', 'GRID_IN_WATER', 'stand in water, on a foundation. Move its center, or set underwater');
  tally('taken', 'GROUND_TAKEN', 'lie on a road or a building that came earlier. Move its center');
}

export function moduleLand(
  context: NodeContext,
  { assembly, frame, key: ownKey, layerAt }: Standing,
  { land, footing, stoneColor, ...site }: SiteParams & { land: Land },
): Land {
  const { name: node, salt } = context;
  const plot = lazy(() => new Plot(frame(), assembly.modules()));
  const blocks = lazy(() => blocksOf(plot()));
  const terrace = lazy(() => surveyTerrace(land, plot(), footing === 'level'));
  const reach = lazy(() => padBox(frame().box, terraceReach(land)));
  const key = lazy(() => contentHash(ownKey(), land.groundKey(reach())));
  const distances = (positions: Positions, maxDistance: number): Float64Array =>
    positions.x.length > 0 && boxesTouch(boxOfSamples(positions), padBox(frame().box, maxDistance))
      ? plot().distances(positions, maxDistance)
      : new Float64Array(positions.x.length).fill(maxDistance);
  const stone = { color: hexColor(stoneColor), hash: hashSeed(context.seed, 'foundation') };
  const piecesOf = ({ name, cells }: Block, ground: Ground): Piece[] => {
    const mesh = foundationUnder(plot(), cells, { ...stone, ground, top: terrace().height });
    return mesh ? [{ id: `${salt}/foundation/${name}`, node, role: 'foundation', tags: [], attributes: {}, mesh }] : [];
  };

  tallyMishaps(context, frame, terrace, site.underwater);
  const built = addWorks(context, land, {
    role: 'building',
    tall: true,
    marks: marksOf(site),
    key: (box) => (boxesTouch(box, reach()) ? key() : ''),
    coats: [bareEarth(distances, (box) => boxesTouch(box, frame().box))],
    reshape:
      footing === 'level'
        ? (lattice, heights) => {
            if (boxesTouch(boxOfSamples(lattice), reach()))
              levelTerrace(land, plot(), terrace().height, lattice, heights);
          }
        : undefined,
    distances: (positions, maxDistance) =>
      distances(positions, maxDistance + VERGE).map((each) => Math.min(each - VERGE, maxDistance)),
    pieces: (box, ground) =>
      boxesTouch(box, frame().box)
        ? blocks().flatMap((block) => (boxesTouch(block.box, box) ? piecesOf(block, ground) : []))
        : [],
    plan: () => [],
  });
  const layer = layerAt(() => terrace().height + LIFT);
  return { ...built, grid: assembly.grid, layers: [...built.layers, layer] };
}
