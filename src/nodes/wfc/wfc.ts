import { defineNode, type NodeContext, type Steps } from '../../graph/define-node.js';
import type { CellGrid } from '../../values/cell-grid.js';
import type { Problem } from '../../values/problem.js';
import { lazy } from '../../values/value.js';
import { diagnoseWfc, type Rules, solveWfcSteps } from '../../wfc/index.js';
import type { Assembly } from '../modules/assembly.js';
import { type Frame, frameOf } from '../modules/frame.js';
import { placeModules } from '../modules/place-modules.js';
import { asWritten, type Constraints, checkRegions, constraintsOf } from './constraints.js';
import { abridge, placeFault } from './faults.js';
import { checkImages, looksOf } from './looks.js';
import { checkModelNames, checkModelParams, modelAssembly, usesModels } from './models.js';
import { type WfcParams, wfcParams } from './params.js';
import { pictureAssembly } from './picture.js';
import { rulesOf, tilesByEntry } from './rules.js';
import { type Source, sourceOf } from './source.js';

type Solved = Pick<Rules, 'legend' | 'variants'> & Pick<CellGrid, 'cells'>;

function* solve(
  source: Source,
  params: WfcParams,
  constraints: Constraints,
  context: NodeContext,
  warn: (warning: Problem) => void,
): Steps<Solved> {
  const { size, periodic, budget } = params;
  const options = { size, periodic, budget, seed: context.seed, constraints: constraints.list };
  try {
    const rules = rulesOf(source, params);
    const { legend, variants } = rules;
    checkModelNames(context, params, rules);
    const looks = looksOf(source, variants, tilesByEntry(rules, source, params));
    // That a small town has no room for a tower is nobody's mistake.
    const unused = params.kit ? [] : abridge(diagnoseWfc(rules, options));
    for (const warning of [...checkImages(context, legend, looks), ...unused]) warn(warning);
    const { cells } = yield* solveWfcSteps(rules, options);
    return { legend, variants, cells };
  } catch (thrown) {
    return placeFault(asWritten(thrown, constraints, params), params, context);
  }
}

export const wfc = /* @__PURE__ */ defineNode({
  type: 'wfc',
  revision: 1,
  family: 'Grids',
  help: 'Wave function collapse: a grid in 2D or 3D in which every tile fits its neighbours.',
  output: ['scene', 'land'],
  ports: { grid: 'scene' },
  params: wfcParams,
  evaluate(params, context) {
    const source = sourceOf(params, context);
    const size = params.size as unknown as CellGrid['size'];
    checkRegions(params, context);
    checkModelParams(params, context);
    // Where it stands changes no cell, unless a constraint reads the world there.
    const isPlaced = params.constraints.some(({ where }) => where);
    const unread = { land: null, footing: null, underwater: null, stoneColor: null, tags: null, attributes: null };
    const key = context.keyFor({
      local: () => (isPlaced ? unread : { ...unread, center: null, yaw: null, cellSize: null }),
    });
    const solved = context.once(
      () => key(isPlaced ? frame().box : [0, 0, 0, 0]),
      (warn) => solve(source, params, constraintsOf(params, frame), context, warn),
    );
    const grid = lazy((): CellGrid => {
      const { legend, variants, cells } = solved();
      const looks = looksOf(source, variants, tilesByEntry(solved(), source, params));
      return { size, legend, cells, looks, tiled: 'example' in source ? source.example.tiled : undefined };
    });
    const { cellSize = 1 } = params;
    const picture = (): Assembly =>
      typeof cellSize === 'number'
        ? pictureAssembly({ name: context.name, size: [size[0], size[1]], cellSize, grid })
        : context.fail('INVALID_VALUE', 'tiles with no models take one length.', ['cellSize']);
    const assembly: Assembly = usesModels(params) ? modelAssembly(context, source, params, solved, grid) : picture();
    const frame: () => Frame = lazy(() => frameOf(assembly, params));
    return placeModules(context, params, assembly);
  },
});
