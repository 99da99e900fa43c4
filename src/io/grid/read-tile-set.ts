// The tile sets of mxgmn's WaveFunctionCollapse: tilesets/Name.xml with its images in tilesets/Name/, or in the older
// layout, Name/data.xml with its images beside it.

import type { Pixels, TileSetFile } from '../../values/cell-grid.js';
import { checkLimit } from '../../values/limits.js';
import { resolveLocation } from '../../values/location.js';
import { checkPixels } from '../../values/pixels.js';
import { type ErrorCode, WorldloomError } from '../../values/problem.js';
import { didYouMean, suggest } from '../../values/suggest.js';
import { NUMBER } from '../../values/text.js';
import type { TileSet } from '../../values/tile-set.js';
import { naming } from '../file-faults.js';
import { childrenOf, type Element, lineFinder } from '../xml.js';
import type { GridFiles } from './files.js';
import { readPixels } from './read-pixels.js';

const MOST_TURNS = 8;
/** For each element, the attributes and the children that it may have. Others are ignored, unless they look like typos. */
const KNOWN: Readonly<Record<string, readonly [attributes: string[], children: string[]]>> = {
  set: [
    ['size', 'unique'],
    ['tiles', 'neighbors', 'subsets'],
  ],
  tiles: [[], ['tile']],
  tile: [['name', 'symmetry', 'weight'], []],
  neighbors: [[], ['neighbor']],
  neighbor: [['left', 'right'], []],
  subsets: [[], ['subset']],
  subset: [['name'], ['tile']],
};

function parseSet(root: Element, text: string): TileSet {
  const lineOf = lineFinder(text);
  const refuse = (element: Element, code: ErrorCode, fault: string): never => {
    throw new WorldloomError(code, `line ${lineOf(element)}: <${element.name}> ${fault}`);
  };
  const checkSpelling = (element: Element): void => {
    const [attributes, children] = KNOWN[element.name];
    const check = (at: Element, name: string, known: string[], what: string): void => {
      if (!known.includes(name) && didYouMean(name, known))
        refuse(at, 'UNKNOWN_KEY', `${what} ${suggest(name, known)}`);
    };
    for (const key of Object.keys(element.attributes))
      check(element, key, attributes, `has the unknown attribute "${key}".`);
    for (const child of element.children) {
      check(child, child.name, children, 'is unknown here.');
      if (children.includes(child.name)) checkSpelling(child);
    }
  };
  const required = (element: Element, key: string): string =>
    element.attributes[key]?.trim() || refuse(element, 'MISSING_VALUE', `has no "${key}".`);
  const weightOf = (element: Element): number | undefined => {
    const weight = element.attributes.weight?.trim();
    // One attribute is one number, so a comma in it is a decimal one, unless it could mark thousands.
    const plain = weight?.replace(/^(0|\d+(?!,\d{3}$)),(\d+)$/, '$1.$2');
    if (plain === undefined || NUMBER.test(plain)) return plain === undefined ? undefined : Number(plain);
    return refuse(
      element,
      'INVALID_VALUE',
      `has the weight "${weight}". Write a number with a decimal point, such as 0.5.`,
    );
  };
  const listed = (list: string, item: string): Element[] =>
    childrenOf(root, list).flatMap((element) => childrenOf(element, item));

  checkSpelling(root);
  const tiles = listed('tiles', 'tile').map((tile) => ({
    name: required(tile, 'name'),
    symmetry: tile.attributes.symmetry?.trim().toUpperCase(),
    weight: weightOf(tile),
    line: lineOf(tile),
  }));
  const neighbors = listed('neighbors', 'neighbor').map((pair) => ({
    left: required(pair, 'left'),
    right: required(pair, 'right'),
    line: lineOf(pair),
  }));
  if (tiles.length === 0) refuse(root, 'INVALID_FILE', 'has no <tile> in <tiles>.');
  if (neighbors.length === 0) refuse(root, 'INVALID_FILE', 'has no <neighbor> in <neighbors>.');
  checkLimit('gridLegend', tiles.length, 'tiles', 'Use fewer.');
  const subsets = listed('subsets', 'subset').map((subset): [string, string[]] => [
    required(subset, 'name'),
    childrenOf(subset, 'tile').map((tile) => required(tile, 'name')),
  ]);
  // Of two subsets with one name, the first counts.
  const named = subsets.filter(([name], at) => subsets.findIndex(([other]) => other === name) === at);
  const unique = /^\s*(true|1)\s*$/i.test(root.attributes.unique ?? '');
  return { unique, tiles, neighbors, subsets: Object.fromEntries(named) };
}

async function findImage(stem: string, read: GridFiles['read']): Promise<Pixels | undefined> {
  for (const location of [`${stem}.png`, `${stem}.PNG`]) {
    const bytes = await read(location).catch((error: unknown) => {
      if ((error as WorldloomError).code === 'FILE_NOT_FOUND') return undefined;
      throw error;
    });
    if (bytes) return naming(location, () => readPixels(bytes));
  }
  return undefined;
}

async function readImages(set: TileSet, folder: string, { name: file, read }: GridFiles): Promise<Map<string, Pixels>> {
  const images = new Map<string, Pixels>();
  for (const { name } of set.tiles) {
    for (const stem of set.unique ? Array.from({ length: MOST_TURNS }, (_, turn) => `${name} ${turn}`) : [name]) {
      const image = await findImage(resolveLocation(file, `${folder}${stem}`), read);
      if (!image) break;
      const [[firstName, first] = [stem, image]] = images;
      const sized = `The image of "${stem}" is ${image.width} by ${image.height} pixels`;
      if (image.width !== first.width || image.height !== first.height)
        throw new WorldloomError(
          'INVALID_FILE',
          `${sized}, but that of "${firstName}" is ${first.width} by ${first.height}. Make them one size.`,
        );
      if (!set.unique && image.width !== image.height)
        throw new WorldloomError('INVALID_FILE', `${sized}. Make it square, so that it can be turned.`);
      checkPixels(image.width * (images.size + 1), image.height, 'Use fewer or smaller tiles.');
      images.set(stem, image);
    }
  }
  return images;
}

export async function readTileSet(root: Element, text: string, files: GridFiles): Promise<TileSetFile> {
  const set = parseSet(root, text);
  const stem = files.name.replace(/^.*[/\\]/, '').replace(/\.[^.]*$/, '');
  let images = await readImages(set, `${stem}/`, files);
  if (images.size === 0) images = await readImages(set, '', files);
  return { set, images: Object.fromEntries(images) };
}
