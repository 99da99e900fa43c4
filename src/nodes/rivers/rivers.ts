import { z } from 'zod';
import { defineNode, type NodeContext } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { contentHash } from '../../math/content-hash.js';
import { smoothstep } from '../../math/scalar.js';
import { cutBeds } from '../../rivers/beds.js';
import { planWaters } from '../../rivers/plan-waters.js';
import { valueAt } from '../../rivers/relief.js';
import { shoreDistances } from '../../rivers/shore-distance.js';
import { WaterIndex } from '../../rivers/water-index.js';
import { diagonalOf } from '../../rivers/waters.js';
import type { Box } from '../../values/box.js';
import type { ShapeSource } from '../../values/features.js';
import type { Land } from '../../values/land.js';
import { toPositions } from '../../values/samples.js';
import { lazy } from '../../values/value.js';
import { addWorks } from '../land/add-works.js';
import { bankCoats } from './coats.js';
import { listFeatures, toShapes, touching } from './features.js';
import { waterPieces } from './pieces.js';

/** In cell diagonals: how far the true waterline, which lies on triangles, can stray past the planned one. */
const STRAY = 0.4;
/** The wetness of the dampest ground that is far from open water. */
const MOST_DAMP = 0.75;
const MOST_INFLOWS = 100;

function inflowsParam() {
  const at = param.position('It enters by the nearest edge, at the lowest place near there.');
  const width = param.number({ help: "Where it enters. Default: 4 times the node's.", unit: 'm', min: 0.05, max: 1e5 });
  return z
    .array(z.union([at, z.strictObject({ at, width: width.optional() })]))
    .max(MOST_INFLOWS)
    .optional()
    .meta({ description: "Rivers that come in over the world's edge: [x, z], or { at, width }." });
}

function checkLand(context: NodeContext, land: Land): Box {
  const { bounds } = context;
  if (!bounds) {
    const message = 'rivers need the whole world, and this one is endless. Set "bounds: [minX, minZ, maxX, maxZ]".';
    context.fail('BOUNDS_REQUIRED', message);
  }
  // A sweep follows the ground wherever rivers leave it. A road has shaped its own.
  for (const { role, node, waterLevels } of land.works.filter(({ reshape }) => reshape)) {
    const message = waterLevels
      ? `this land already has the rivers of "${node}". Use one rivers node, with a smaller catchment for more streams.`
      : `this land already has the ${role}s of "${node}". Put rivers first, and give their land to "${node}".`;
    context.fail('WRONG_INPUT', message, ['land']);
  }
  return bounds;
}

export const rivers = /* @__PURE__ */ defineNode({
  type: 'rivers',
  revision: 1,
  family: 'Land',
  help: 'Drains a bounded land: cuts rivers into its valleys, and fills its deep hollows with lakes. `distance` (metres to the water) and `wetness` (0 to 1) are fields; `courses` and `lakes` are shapes.',
  output: 'land',
  ports: { distance: 'field', wetness: 'field', courses: 'shapes', lakes: 'shapes' },
  params: () => ({
    land: param.input(['land'], 'The land to drain. It must have no roads yet.'),
    catchment: param
      .number({
        help: 'The area that must drain to a stream for it to be shown; less gives more streams. Default: 0.025 for a square kilometre of land, and more for more.',
        unit: 'km²',
        above: 0,
        max: 1e9,
      })
      .optional(),
    width: param
      .number({
        help: "Of a river at its spring; it widens downstream. None is narrower than 1.7 of the ground's cells.",
        unit: 'm',
        min: 0.05,
        max: 1000,
      })
      .prefault(2.5),
    inflows: inflowsParam(),
    breach: param
      .number({
        help: "How deep a river may cut through a hollow's rim; a deeper hollow holds a lake. Default: 3% of the land's relief, from 2 to 15.",
        unit: 'm',
        min: 0,
        max: 1e5,
      })
      .optional(),
    meander: param.number({ help: 'How far rivers wind on flat ground.', min: 0, max: 2 }).prefault(1),
    lushness: param.number({ help: 'How much green grass covers the banks.', min: 0, max: 1 }).prefault(0.7),
    waterReach: param
      .number({ help: 'How far from the water it adds to `wetness`.', unit: 'm', above: 0, max: 1e6 })
      .prefault(40),
    maxDistance: param.number({ help: 'The most that `distance` gives.', unit: 'm', above: 0, max: 1e7 }).prefault(200),
  }),
  evaluate({ land, catchment, width, inflows, breach, meander, lushness, waterReach, maxDistance }, context) {
    const bounds = checkLand(context, land);
    const { name, salt, seed } = context;
    const { surface: ground, seaLevel = -Infinity } = land;
    const diagonal = diagonalOf(ground.cellSize);
    // Any ground can turn a river, but no cover or placed thing can.
    const groundKey = lazy(() => land.groundKey(bounds));
    const planKey = context.keyFor({
      local: () => ({ land: groundKey(), lushness: 0, waterReach: 0, maxDistance: 0 }),
    });
    const key = lazy(() => planKey(bounds));

    const waters = context.once(key, function* (warn) {
      const entering = inflows?.map((inflow) => ('length' in inflow ? { at: inflow } : inflow)) ?? [];
      const settings = { catchment, width, breach, meander, inflows: entering };
      const planned = yield* planWaters({ ground, bounds, seaLevel, seed, ...settings });
      const [wanted, placed] = [entering.length, planned.rivers.filter(({ fromEdge }) => fromEdge).length];
      if (placed < wanted) {
        const message = `${placed} of ${wanted} inflows became rivers. The rest enter in the sea, a lake or another river, or leave again at once. Put each at the head of a valley.`;
        warn({ code: 'SHORTFALL', message, wanted, placed });
      } else if (planned.rivers.length === 0) {
        const message = 'no stream gathers enough water to be a river. Lower "catchment" or "width", or use more land.';
        warn({ code: 'NO_RIVERS', message });
      } else if (catchment && planned.catchment > 1e6 * catchment) {
        const used = Number((planned.catchment / 1e6).toPrecision(3));
        const message = `its catchment was raised to ${used} km², the least for a world of this size. Smaller bounds allow less.`;
        warn({ code: 'CATCHMENT_RAISED', message, wanted: catchment, used });
      }
      return planned;
    });
    const index = lazy(() => new WaterIndex(waters()));
    const toShore = lazy(() => shoreDistances(waters(), index()));
    const features = lazy(() => listFeatures(waters(), name, salt));
    const pieces = lazy(() => waterPieces(waters(), index(), name, salt));
    const shapes = (kind: 'river' | 'lake'): ShapeSource => ({
      kind: 'shapes',
      key,
      thickness: 0,
      inBox: (box) => toShapes(touching(features(), box), kind, salt),
    });
    const dependence = { local: () => ({ land: groundKey() }) };
    return {
      output: addWorks(context, land, {
        role: 'water',
        roles: ['water'],
        key: lazy(() => contentHash(key(), lushness)),
        coats: bankCoats(index, { seaLevel, lushness, seed }),
        reshape: (lattice, heights) => cutBeds(index(), lattice, heights),
        waterLevels({ x, z }) {
          const water = index();
          return x.map((_, row) => water.surfaceAt(x[row], z[row]));
        },
        distances: (positions, most) =>
          toShore()(positions, most + STRAY * diagonal).map((distance) =>
            distance < most + STRAY * diagonal ? distance - STRAY * diagonal : most,
          ),
        pieces: (box, final) => pieces()(box, final),
        plan: (box) => touching(features(), box).map(({ feature }) => feature),
      }),
      distance: context.field(
        (samples) => toShore()(toPositions(samples), maxDistance).map((distance) => Math.max(distance, 0)),
        dependence,
      ),
      wetness: context.field((samples) => {
        const { x, z } = toPositions(samples);
        const { lattice, values } = waters().damp;
        return toShore()({ x, z }, waterReach).map((distance, row) => {
          const damp = (MOST_DAMP * valueAt(lattice, values, x[row], z[row])) / 255;
          return 1 - (1 - damp) * smoothstep(0, waterReach, distance);
        });
      }, dependence),
      courses: shapes('river'),
      lakes: shapes('lake'),
    };
  },
});
