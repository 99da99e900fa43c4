import { defineNode, type NodeContext } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import type { LoadedFile } from '../../graph/references.js';
import { makeAsset } from '../../mesh/make-asset.js';
import type { Asset } from '../../values/asset.js';
import type { Box } from '../../values/box.js';
import type { AssetSource } from '../../values/land.js';
import type { Model } from '../../values/mesh.js';
import { lazy } from '../../values/value.js';

export function assetOfFile(context: NodeContext, file: LoadedFile<Model>, scale: number): Asset {
  const name = file.path.replace(/^.*[/\\]/, '').replace(/\.\w+$/, '');
  return context.cached(`asset ${file.hash} ${scale} ${name}`, () => makeAsset(file.data, { name, scale }));
}

/** A node's models, made when first needed. `box` is the part of the world in which it reads its inputs. */
export function assetSource(context: NodeContext, make: () => Asset[], box: Box = [0, 0, 0, 0]): AssetSource {
  const keyOf = context.keyFor({ local: () => ({ name: context.name }) });
  const key = (): string => keyOf(box);
  return {
    kind: 'asset',
    node: context.name,
    salt: context.salt,
    key,
    variants: lazy(() => context.cached(key(), make)),
  };
}

export const model = /* @__PURE__ */ defineNode({
  type: 'model',
  revision: 1,
  family: 'Models',
  help: 'A model from a file, to scatter, or to scatter things on.',
  output: 'asset',
  params: () => ({
    file: param.file('model', 'A .glb, .gltf or .vox file.'),
    scale: param.number({ help: 'Applied to its geometry.', above: 0, max: 1e6 }).prefault(1),
  }),
  evaluate: ({ file, scale }, context) =>
    assetSource(context, () => [makeAsset(file.data, { name: context.name, scale })]),
});
