import {
  checkChoice,
  checkCoordinates,
  checkCount,
  checkList,
  checkRange,
  checkSeed,
  refuse,
} from '../mesh/check-options.js';
import type { Vec2 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { LIMITS } from '../values/limits.js';
import { checkBlockTypes, checkCell, checkVolume } from './check-blocks.js';
import type { Amount, BlockWorldOptions, CaveOptions, Habitat, OreKind, Stamp, TreeKind } from './options.js';

/** The least and greatest value of each number. The node's schema states the same. */
export const RANGES = {
  voxelSize: [0.001, 10_000],
  chunkSize: [4, 128],
  chunkHeight: [4, 1024],
  level: [-LIMITS.blockHeight / 2, LIMITS.blockHeight / 2],
  worldHeight: [1, LIMITS.blockSide / 2],
  layerDepth: [1, 256],
  patchSize: [2, 100_000],
  treeSpacing: [2, 1000],
  treeHeight: [3, 64],
  treeRadius: [1, 16],
  oreShare: [0, 0.5],
  oreRadius: [0.5, 8],
  caveDepth: [4, 512],
  caveRadius: [0, 32],
  caveWavelength: [16, 10_000],
  stampSpacing: [8, 100_000],
  share: [0, 1],
  slope: [0, 90],
  metres: [-LIMITS.coordinate, LIMITS.coordinate],
  blend: [0, LIMITS.coordinate],
} as const satisfies Record<string, Vec2>;

/** Rules in one list: a column's layers are the bits of a word. */
export const MOST_RULES = 30;
export const MOST_PLACED = 10_000;
/** Blocks across a stamp that is scattered. */
const WIDEST_SCATTERED = 256;
const HABITAT = 'minHeight maxHeight blend minSlope maxSlope density patches';

function within(name: string, value: number | undefined, range: keyof typeof RANGES): void {
  if (value !== undefined) checkRange(name, value, RANGES[range][0], RANGES[range][1]);
}

function whole(name: string, value: number | undefined, range: keyof typeof RANGES): void {
  if (value !== undefined) checkCount(name, value, RANGES[range][0], RANGES[range][1]);
}

function checkAmount(name: string, amount: Amount | undefined, range: keyof typeof RANGES): void {
  if (typeof amount === 'number') within(name, amount, range);
  else if (amount !== undefined && typeof amount?.sample !== 'function') refuse(name, amount, 'a number or a field');
}

function checkOrder(path: string, name: string, low = -Infinity, high = Infinity): void {
  if (low > high) refuse(`${path}.min${name}`, low, `no more than its max${name}, ${high}`);
}

function checkHabitat(path: string, rule: Habitat & { on?: readonly string[] }): void {
  for (const name of ['minHeight', 'maxHeight'] as const) within(`${path}.${name}`, rule[name], 'metres');
  for (const name of ['minSlope', 'maxSlope'] as const) within(`${path}.${name}`, rule[name], 'slope');
  checkOrder(path, 'Height', rule.minHeight, rule.maxHeight);
  checkOrder(path, 'Slope', rule.minSlope, rule.maxSlope);
  within(`${path}.blend`, rule.blend, 'blend');
  checkAmount(`${path}.density`, rule.density, 'share');
  checkList(`${path}.on`, rule.on ?? [], LIMITS.blockTypes);
  if (rule.patches === undefined) return;
  checkKeys(rule.patches, 'size share');
  checkRange(`${path}.patches.size`, rule.patches.size, ...RANGES.patchSize);
  checkRange(`${path}.patches.share`, rule.patches.share, ...RANGES.share);
}

function checkTree(path: string, tree: TreeKind): void {
  checkChoice(`${path}.shape`, tree.shape ?? 'round', ['round', 'cone', 'column']);
  for (const [name, range] of [
    ['height', 'treeHeight'],
    ['radius', 'treeRadius'],
  ] as const) {
    const pair = tree[name];
    if (pair === undefined) continue;
    if (pair?.length !== 2 || !(pair[0] <= pair[1])) refuse(`${path}.${name}`, pair, '[least, most]');
    for (const value of pair) within(`${path}.${name}`, value, range);
  }
  within(`${path}.ragged`, tree.ragged, 'share');
  checkList(`${path}.at`, tree.at ?? [], MOST_PLACED);
  for (const column of tree.at ?? []) checkCell(`${path}.at`, column, [2]);
}

function checkOre(path: string, ore: OreKind): void {
  within(`${path}.share`, ore.share, 'oreShare');
  within(`${path}.radius`, ore.radius, 'oreRadius');
}

function checkStamp(path: string, { volume, at, spacing, yaw = 0, maxRelief }: Stamp): void {
  checkVolume(volume, 1);
  if (!Number.isInteger(yaw / 90)) refuse(`${path}.yaw`, yaw, 'a multiple of 90');
  whole(`${path}.maxRelief`, maxRelief === 0 ? undefined : maxRelief, 'layerDepth');
  if ((at === undefined) === (spacing === undefined)) refuse(`${path}.at`, at, 'either at or spacing, and not both');
  if (at) {
    checkCell(`${path}.at`, at, [2, 3]);
    if (at.length === 3) whole(`${path}.at[1]`, at[1], 'level');
    return;
  }
  const width = Math.max(volume.size[0], volume.size[2]);
  if (width > WIDEST_SCATTERED) refuse(`The width of ${path}`, width, `at most ${WIDEST_SCATTERED} blocks, or use at`);
  checkCount(`${path}.spacing`, spacing as number, Math.max(width + 2, RANGES.stampSpacing[0]), RANGES.stampSpacing[1]);
}

function checkCaves(caves: CaveOptions): void {
  checkKeys(caves, 'depth radius wavelength caverns mouths shape');
  whole('caves.depth', caves.depth, 'caveDepth');
  within('caves.radius', caves.radius, 'caveRadius');
  within('caves.wavelength', caves.wavelength, 'caveWavelength');
  within('caves.caverns', caves.caverns, 'share');
  within('caves.mouths', caves.mouths, 'share');
  checkAmount('caves.shape', caves.shape, 'metres');
}

function checkRules<Rule extends Habitat>(
  name: string,
  rules: readonly Rule[] = [],
  keys: string,
  check?: (path: string, rule: Rule) => void,
): void {
  checkList(name, rules, name === 'stamps' ? MOST_PLACED : MOST_RULES);
  for (const [index, rule] of rules.entries()) {
    checkKeys(rule, keys);
    checkHabitat(`${name}[${index}]`, rule);
    check?.(`${name}[${index}]`, rule);
  }
}

/** All but the names of blocks, which are checked as they are looked up, and the edits. */
export function checkOptions(options: BlockWorldOptions): void {
  const shape = 'seed height voxelSize chunkSize chunkHeight baseHeight bottom worldHeight bounds seaLevel seaBlock';
  checkKeys(options, `${shape} blocks models layers ores trees plants treeSpacing caves stamps edits occlusion`);
  checkSeed(options.seed ?? 0);
  checkAmount('height', options.height, 'metres');
  within('voxelSize', options.voxelSize, 'voxelSize');
  for (const name of ['chunkSize', 'chunkHeight', 'worldHeight', 'treeSpacing'] as const)
    whole(name, options[name], name);
  for (const name of ['baseHeight', 'bottom'] as const) whole(name, options[name], 'level');
  const { bounds, seaLevel = 0, voxelSize = 1, caves = true } = options;
  checkRange('seaLevel', seaLevel, RANGES.level[0] * voxelSize, RANGES.level[1] * voxelSize);
  if (bounds !== undefined) {
    if (!(bounds?.length === 4 && bounds[2] - bounds[0] >= voxelSize && bounds[3] - bounds[1] >= voxelSize))
      refuse('bounds', bounds, '[minX, minZ, maxX, maxZ], at least a block wide');
    checkCoordinates('bounds', bounds);
  }
  checkBlockTypes(options.blocks ?? []);
  checkRules('layers', options.layers, `block depth ${HABITAT}`, (path, { depth }) =>
    whole(`${path}.depth`, depth, 'layerDepth'),
  );
  checkRules('ores', options.ores, 'block in share radius minHeight maxHeight', checkOre);
  checkRules('trees', options.trees, `shape trunk leaves height radius ragged at on ${HABITAT}`, checkTree);
  checkRules('plants', options.plants, `block on ${HABITAT}`);
  checkRules('stamps', options.stamps, `volume at spacing yaw maxRelief foundation carve on ${HABITAT}`, checkStamp);
  checkList('The stamps that are scattered', options.stamps?.filter(({ at }) => !at) ?? [], MOST_RULES);
  if (typeof caves !== 'boolean') checkCaves(caves);
}
