// A drawing as one cylinder for each segment and one model for each leaf, for engines to instance.

import { type Color, linearToSrgb, srgbToLinear } from '../../math/color.js';
import { makeAsset } from '../../mesh/make-asset.js';
import { tripleAt } from '../../plants/columns.js';
import { polygonMesh } from '../../plants/lsystem/drawing-mesh.js';
import { headingOf } from '../../plants/lsystem/finish-drawing.js';
import { plantAsset } from '../../plants/plant-asset.js';
import { distanceBetween, SkeletonBuilder, swayOf } from '../../plants/skeleton.js';
import { skeletonMesh } from '../../plants/skeleton-mesh.js';
import type { Asset } from '../../values/asset.js';
import type { Vec3 } from '../../values/box.js';
import type { Scene } from '../../values/land.js';
import { lazy } from '../../values/value.js';
import { type Figure, figureScene, type Part } from './figure-scene.js';
import type { LsystemParams } from './lsystem-params.js';

/** Colours are rounded to so many steps a channel, so that blends share a few models. */
const COLOR_STEPS = 51;
const ORIGIN: Vec3 = [0, 0, 0];
const UP: Vec3 = [0, 1, 0];

/** Gives the model for a colour: a cylinder of radius 1 or a leaf 1 wide, 1 tall and upright. */
function plainModels(name: string, kind: 'branch' | 'leaf', sides: number): (color: Color) => Asset {
  const models = new Map<string, Asset>();
  const seen = new Map<string, Asset>();
  const make = (color: Color): Asset => {
    const builder = new SkeletonBuilder();
    const node = builder.addNode(-1, ORIGIN, 1, 0, color);
    if (kind === 'branch') builder.addNode(node, UP, 1, 0, color);
    else builder.addLeaf({ node, position: ORIGIN, direction: UP, normal: [0, 0, 1], length: 1, width: 1, color });
    const levels = [skeletonMesh(builder.finish(), { sides, tips: 'capped' })];
    return plantAsset(
      { levels, footRadius: kind === 'branch' ? 1 : 0.5 },
      { name: `${name}-${kind}-${models.size + 1}` },
    );
  };
  return (color) => {
    let model = seen.get(color.join());
    if (model) return model;
    const [red, green, blue] = color.map((value) =>
      srgbToLinear(Math.round(linearToSrgb(value) * COLOR_STEPS) / COLOR_STEPS),
    );
    const rounded: Color = [red, green, blue];
    model = models.get(rounded.join()) ?? make(rounded);
    models.set(rounded.join(), model);
    seen.set(color.join(), model);
    return model;
  };
}

const heightOf = ({ extent }: Asset): number => extent.max[1] || 1;

function branchParts({ context, drawing }: Figure, { branchAsset, sides }: LsystemParams): Part[] {
  const { skeleton } = drawing();
  const { parents, positions, radii, colors } = skeleton;
  const [plain, own, sway] = [plainModels(context.name, 'branch', sides), branchAsset?.variants(), swayOf(skeleton)];
  return [...parents].flatMap((parent, row): Part[] => {
    const length = parent < 0 ? 0 : distanceBetween(positions, parent, row);
    if (length === 0 || radii[row] === 0) return [];
    const asset = own?.[row % own.length] ?? plain(tripleAt(colors, row));
    const girth = radii[row] / (own ? asset.radius : 1);
    const scale: Vec3 = [girth, length / heightOf(asset), girth];
    const floats = { sway: sway.ofNodes[parent] };
    return [{ row, asset, position: tripleAt(positions, parent), up: headingOf(skeleton, row), scale, floats }];
  });
}

function leafParts({ context, drawing }: Figure, { leafAsset, sides }: LsystemParams): Part[] {
  const { skeleton } = drawing();
  const { nodes, positions, directions, normals, lengths, widths, colors } = skeleton.leaves;
  const [plain, own, sway] = [plainModels(context.name, 'leaf', sides), leafAsset?.variants(), swayOf(skeleton)];
  return Array.from(nodes, (node, row): Part => {
    const asset = own?.[row % own.length] ?? plain(tripleAt(colors, row));
    const length = lengths[row] / heightOf(asset);
    const width = own ? length : widths[row];
    return {
      row,
      asset,
      position: tripleAt(positions, row),
      up: tripleAt(directions, row),
      front: tripleAt(normals, row),
      scale: [width, length, width],
      floats: { sway: sway.ofNodes[node] },
    };
  });
}

/** Polygons all differ, so they are one mesh: the scene's own model. */
export function instanceScene(figure: Figure, params: LsystemParams): Scene {
  const polygons = lazy(() => {
    const mesh = polygonMesh(figure.drawing());
    return mesh.indices.length > 0
      ? makeAsset({ meshes: [mesh] }, { name: `${figure.context.name}-polygons` })
      : undefined;
  });
  return figureScene(
    figure,
    { branch: () => branchParts(figure, params), leaf: () => leafParts(figure, params) },
    polygons,
  );
}
