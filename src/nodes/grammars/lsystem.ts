import { defineNode, type NodeContext } from '../../graph/define-node.js';
import { contentHash } from '../../math/content-hash.js';
import { makeAsset } from '../../mesh/make-asset.js';
import { PlantGrower } from '../../plants/lsystem/grow-plant.js';
import { type Plant, plantAsset } from '../../plants/plant-asset.js';
import type { Asset } from '../../values/asset.js';
import { WorldloomError } from '../../values/problem.js';
import { didYouMean } from '../../values/suggest.js';
import { lazy } from '../../values/value.js';
import { assetSource } from '../models/model.js';
import { grammarText } from './grammar-text.js';
import { instanceScene } from './instance-scene.js';
import { type LsystemParams, lsystemParams } from './lsystem-params.js';
import { branchPaths, skeletonScene } from './skeleton-scene.js';

/** Makes a fault in the grammar point at where the document gives it. */
function inGrammar<Result>(context: NodeContext, { rules, file }: LsystemParams, run: () => Result): Result {
  try {
    return run();
  } catch (error) {
    if (!(error instanceof WorldloomError)) throw error;
    const { line, part } = error.details;
    if (part) context.fail(error.code, error.message, ['axiom']);
    if (file) context.fail(error.code, `${file.path}: ${error.message}`, ['file']);
    const item = Array.isArray(rules) && line !== undefined && line <= rules.length ? [line - 1] : [];
    return context.fail(error.code, error.message, ['rules', ...item]);
  }
}

/** A figure with no foot stands on its lowest part as any model does. */
function assetOf(plant: Plant, name: string): Asset {
  const [finest, ...coarser] = plant.levels;
  if (plant.footRadius !== 0) return plantAsset(plant, { name });
  const asset = makeAsset({ meshes: [finest] }, { name });
  const levels = coarser.map((mesh) => [
    { ...mesh, positions: mesh.positions.map((value, at) => value + asset.pivot[at % 3]) },
  ]);
  return { ...asset, levels: [...asset.levels, ...levels], hash: contentHash(asset.hash, levels) };
}

export const lsystem = /* @__PURE__ */ defineNode({
  type: 'lsystem',
  revision: 2,
  family: 'Plants',
  help: 'A plant grown from a grammar, as a smooth mesh. Its first variant is also there as `instances` of branches and leaves, as a `skeleton` of joints and branches, and as `paths`.',
  output: 'asset',
  ports: { instances: 'scene', skeleton: 'scene', paths: 'shapes' },
  oneOf: ['rules', 'file'],
  params: lsystemParams,
  evaluate(params, context) {
    const guard = <Result>(run: () => Result): Result => inGrammar(context, params, run);
    const rules = grammarText(context, params);
    const grower = guard(() => new PlantGrower({ ...params, rules, levels: params.detailLevels }));
    const unused = Object.keys(params.constants).find((name) => !grower.names.has(name));
    if (unused) {
      const message = `the grammar never uses "${unused}". ${didYouMean(unused, [...grower.names])}`;
      context.fail('UNKNOWN_KEY', message.trim(), ['constants', unused]);
    }
    const grow = (variant: number) => grower.grow(`${context.seed}/${variant}`);
    const output = assetSource(context, () =>
      Array.from({ length: grower.varies ? params.variants : 1 }, (_, variant) =>
        guard(() => assetOf(grow(variant).plant(), `${context.name}-${variant + 1}`)),
      ),
    );
    const { key } = output;
    const drawing = lazy(() => context.cached(`drawing ${key([0, 0, 0, 0])}`, () => guard(() => grow(0).drawing)));
    const figure = { context, key, drawing };
    return {
      output,
      instances: instanceScene(figure, params),
      skeleton: skeletonScene(figure),
      paths: branchPaths(figure),
    };
  },
});
