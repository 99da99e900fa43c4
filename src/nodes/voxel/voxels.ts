import { z } from 'zod';
import { defineNode, type NodeContext } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { contentHash } from '../../math/content-hash.js';
import type { BlockVolume } from '../../values/blocks.js';
import { type Box, boxOwns, padBox } from '../../values/box.js';
import { WorldloomError } from '../../values/problem.js';
import { perAxis } from '../../values/vectors.js';
import { BlockList } from '../../voxel/block-list.js';
import { Blocks } from '../../voxel/blocks.js';
import { type CellBox, createCells, fillCells } from '../../voxel/cells.js';
import { checkSize } from '../../voxel/check-blocks.js';
import type { Generator } from '../../voxel/generate/generator.js';
import { defaultRules } from '../../voxel/look/default-rules.js';
import type { Stamp } from '../../voxel/options.js';
import { blocksParam, toBlockTypes } from './block-params.js';
import { blockName, bounded, boxesParam, count, ruleParams } from './rule-params.js';
import { blocksVolume } from './volume.js';

function params() {
  return {
    height: param.field({ help: 'Of the ground. Default: rolling hills.', unit: 'm' }).optional(),
    voxelSize: param.number(bounded('voxelSize', 'Along one block.', 'm')).prefault(1),
    chunkSize: count('chunkSize', 'Along a chunk, in x and z.').prefault(32),
    baseHeight: count('level', "Added to the ground's height.").prefault(0),
    bottom: count(
      'level',
      'The lowest layer. Default: 0 with a worldHeight, under the caves with bounds, and else none.',
    ),
    worldHeight: count(
      'worldHeight',
      'Layers from the bottom up. The ground is kept within them. Default: no ceiling.',
    ),
    seaLevel: param.number(bounded('metres', 'Default: no sea.', 'm')).optional(),
    seaBlock: blockName('What the sea is made of.').prefault('water'),
    blocks: blocksParam(),
    ...ruleParams(),
    edits: param.file('blockEdits', 'A file of saved edits, which lie over all that is generated.').optional(),
    fills: boxesParam('Boxes that are filled in turn, over all that is generated and under the saved edits.'),
    occlusion: z
      .boolean()
      .prefault(true)
      .meta({ description: 'Whether corners are shaded by the blocks beside them.' }),
    detailLevels: param
      .number({ help: 'Levels of detail. Each has blocks twice as wide.', integer: true, min: 1, max: 10 })
      .prefault(5),
  };
}

type Params = z.output<z.ZodObject<ReturnType<typeof params>>>;
type Fill = NonNullable<Params['fills']>[number];
type WrittenStamp = NonNullable<Params['stamps']>[number];

function boxOf({ from, to = from }: Fill): CellBox {
  return {
    min: perAxis((axis) => Math.min(from[axis], to[axis])),
    max: perAxis((axis) => Math.max(from[axis], to[axis]) + 1),
  };
}

function build(fills: readonly Fill[], list: BlockList, path: string): BlockVolume {
  const boxes = fills.map(boxOf);
  const origin = perAxis((axis) => Math.min(...boxes.map(({ min }) => min[axis])));
  const size = perAxis((axis) => Math.max(...boxes.map(({ max }) => max[axis])) - origin[axis]);
  checkSize(size);
  const volume = createCells(origin, size);
  for (const [index, { block }] of fills.entries())
    fillCells(volume, boxes[index], list.codeOf(block, `${path}[${index}].block`));
  return { ...volume, blocks: list.types };
}

function toStamp({ file, boxes, ...rule }: WrittenStamp, index: number, list: BlockList, context: NodeContext): Stamp {
  if (!file === !boxes?.length) context.fail('INVALID_VALUE', 'give either a file or some boxes.', ['stamps', index]);
  return { ...rule, volume: file?.data ?? build(boxes ?? [], list, `stamps[${index}].boxes`) };
}

function createBlocks({ detailLevels: _, fills = [], edits, ...written }: Params, context: NodeContext): Blocks {
  const types = toBlockTypes(written.blocks, context);
  const list = new BlockList(types.blocks);
  const stamps = written.stamps?.map((stamp, index) => toStamp(stamp, index, list, context));
  const options = { ...written, ...types, stamps, edits: edits?.data, seed: context.seed, bounds: context.bounds };
  const blocks = Blocks.create(options, { node: context.name, salt: context.salt });
  for (const [index, { block }] of fills.entries()) blocks.generator.blocks.codeOf(block, `fills[${index}].block`);
  blocks.overlay.underlay(fills.map((fill) => ({ box: boxOf(fill), name: fill.block })));
  return blocks;
}

/** The kernel's options have the parameters' names, so its errors can point into the document. */
function located<Result>(context: NodeContext, make: () => Result): Result {
  try {
    return make();
  } catch (error) {
    const path = error instanceof WorldloomError && !error.details.node && error.details.path;
    if (!path || !/^[a-z][\w.[\]]*$/.test(path) || !(path.split(/\W/)[0] in params())) throw error;
    const steps = (path.match(/\w+/g) ?? []).map((step) => (/^\d+$/.test(step) ? Number(step) : step));
    return context.fail(error.code, error.message.replace(path, 'it'), steps);
  }
}

/** The trees and stamps that have a say in a box, so that moving one changes only the keys near it. */
function placedNear(
  { trees, stamps, voxelSize }: Params,
  { reach, structures }: Generator,
  box: Box,
): Record<string, unknown> {
  const near = (at: readonly number[], margin: number): boolean =>
    boxOwns(padBox(box, (reach + margin) * voxelSize), at[0] * voxelSize, at[at.length - 1] * voxelSize);
  return {
    trees: trees?.map((tree) => ({ ...tree, at: tree.at?.filter((at) => near(at, 0)) })),
    stamps: stamps?.filter(({ at }) => !at || near(at, structures.placedWidth)),
  };
}

export const voxels = /* @__PURE__ */ defineNode({
  type: 'voxels',
  revision: 1,
  family: 'Voxels',
  help: 'A world of blocks on a height field, with caves, ores, a sea, trees, grass and structures.',
  output: 'volume',
  params,
  defaults: defaultRules,
  evaluate(written, context) {
    const blocks = located(context, () => createBlocks(written, context));
    const { generator } = blocks;
    const unknown = blocks.overlay.unknownNames();
    if (unknown.length > 0) {
      const message = `The edits name blocks that this world lacks: ${unknown.join(', ')}. Those edits are kept, and show the generated blocks.`;
      context.warn({ code: 'UNKNOWN_BLOCKS', message, names: unknown }, ['edits']);
    }
    const { merged } = generator.blocks;
    if (merged > 0) {
      const message = `The stamps have ${merged} more kinds of block than a world can hold. The nearest in colour stand in for them.`;
      context.warn({ code: 'BLOCKS_MERGED', message, merged }, ['stamps']);
    }
    const types = contentHash(generator.blocks.types);
    const key = context.keyFor({
      reach: (generator.reach + generator.structures.placedWidth) * written.voxelSize,
      // The volume adds the edits that reach the box. Stamps that bring block types may change what others look like.
      local: (box) => ({ ...placedNear(written, generator, box), edits: 0, fills: 0, name: context.name, types }),
    });
    return blocksVolume(blocks, { node: context.name, salt: context.salt, topLevel: written.detailLevels - 1, key });
  },
});
