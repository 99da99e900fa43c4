import type { NodeContext } from '../../graph/define-node.js';
import type { CellGrid } from '../../values/cell-grid.js';
import type { Land, Layer, Scene } from '../../values/land.js';
import { lazy } from '../../values/value.js';
import { markedLayer, marksOf } from '../land/marks.js';
import type { Assembly } from './assembly.js';
import { frameOf } from './frame.js';
import { moduleLand } from './land.js';
import { moduleLayer } from './layer.js';
import type { SiteParams } from './params.js';
import { moduleScene } from './scene.js';

/** The outputs of a node that builds a grid: on its land if it has one, and as the port `grid` always alone. */
export function placeModules(
  context: NodeContext,
  site: SiteParams,
  given: Assembly,
): { output: Scene | Land; grid: Scene } {
  const placed = (): CellGrid => ({
    ...given.grid(),
    bounds: site.yaw % 360 === 0 ? [...frame().toWorld([0, 0]), ...frame().toWorld(given.size)] : undefined,
  });
  const assembly: Assembly = { ...given, grid: lazy(placed), modules: lazy(() => given.modules()) };
  const frame = lazy(() => frameOf(assembly, site));
  // The land enters by its ground alone, so that a change to its cover or its plants moves nothing here.
  const keyOf = context.keyFor({ local: () => ({ land: null, name: context.name }) });
  const key = lazy(() => keyOf(frame().box));
  const layerAt = (floor: () => number): Layer =>
    markedLayer(moduleLayer(context, assembly, frame, floor), marksOf(site));
  const grid = moduleScene(context, { assembly, frame, key, layerAt });
  const { land } = site;
  return { output: land ? moduleLand(context, { assembly, frame, key, layerAt }, { ...site, land }) : grid, grid };
}
