// Each tree is decided by its own column alone, and is painted into every chunk that it reaches, in one order.

import { hashInteger, scramble } from '../../math/hash.js';
import type { BlockList } from '../block-list.js';
import { type CellBox, type Cells, eachPlace } from '../cells.js';
import type { TreeKind } from '../options.js';
import type { Caves } from './caves.js';
import { Chooser, type Layers, type Strata } from './layers.js';
import type { Columns, Terrain } from './terrain.js';
import { formOf, growTreeShape, type TreeForm, type TreeShape } from './tree-shapes.js';
import type { Zoom } from './zoom.js';

/** Shapes of each kind. Each is also mirrored in eight ways. */
const VARIANTS = 16;

interface Species {
  readonly rule: TreeKind;
  readonly path: string;
  readonly purpose: string;
  readonly form: TreeForm;
  readonly trunk: number;
  readonly leaves: number;
  readonly shapes: TreeShape[];
}

export interface Tree {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly species: Species;
  readonly shape: TreeShape;
  /** Bits: whether x is mirrored, whether z is, and whether they are exchanged. */
  readonly mirror: number;
  readonly box: CellBox;
}

export class Forest {
  /** The most blocks that a tree reaches sideways, and up. */
  readonly reach: number;
  readonly height: number;
  private readonly wild: Species[];
  private readonly planted: { x: number; z: number; species: Species }[];
  private readonly chooser: Chooser;

  constructor(
    private readonly terrain: Terrain,
    blocks: BlockList,
    kinds: readonly TreeKind[],
    private readonly spacing: number,
  ) {
    const all = kinds.map((rule, index): Species => {
      const { trunk = 'log', leaves = 'leaves' } = rule;
      const [form, path] = [formOf(rule), `trees[${index}]`];
      const codes = { trunk: blocks.codeOf(trunk, `${path}.trunk`), leaves: blocks.codeOf(leaves, `${path}.leaves`) };
      return {
        rule,
        path,
        purpose: `tree ${form.shape} ${trunk} ${leaves} ${form.height}`,
        form,
        ...codes,
        shapes: [],
      };
    });
    this.wild = all.filter(({ rule }) => !rule.at);
    this.planted = all.flatMap((species) => species.rule.at?.map(([x, z]) => ({ x, z, species })) ?? []);
    this.chooser = new Chooser(terrain, blocks, this.wild);
    this.reach = Math.max(0, ...all.map(({ form }) => Math.round(form.radius[1])));
    this.height = Math.max(0, ...all.map(({ form }) => Math.round(form.height[1])));
  }

  private treeAt(x: number, z: number, species: Species, columns: Columns, column: number): Tree {
    const dice = scramble(columns.hash[column] + 1) >>> 0;
    const variant = dice % VARIANTS;
    species.shapes[variant] ??= growTreeShape(species.form, hashInteger(this.terrain.salt(species.purpose), variant));
    const shape = species.shapes[variant];
    const { reach, height } = shape;
    const y = columns.top[column];
    const box: CellBox = { min: [x - reach, y, z - reach], max: [x + reach + 1, y + height, z + reach + 1] };
    return { x, y, z, species, shape, mirror: dice >>> 29, box };
  }

  private isNear({ min, max }: CellBox, x: number, z: number): boolean {
    const { reach } = this;
    return x >= min[0] - reach && x < max[0] + reach && z >= min[2] - reach && z < max[2] + reach;
  }

  /** Those that were given a place, and may reach the box. */
  plantedNear(box: CellBox): Tree[] {
    const near = this.planted.filter(({ x, z }) => this.isNear(box, x, z));
    const columns = this.terrain.surveyAt(near);
    return near.map(({ x, z, species }, column) => this.treeAt(x, z, species, columns, column));
  }

  /** Those that grow by rule, and may reach the box. */
  wildNear(box: CellBox, layers: Layers, caves: Caves | undefined): Tree[] {
    if (this.wild.length === 0) return [];
    const { spacing, reach } = this;
    const salt = this.terrain.salt('trees');
    const places: { x: number; z: number }[] = [];
    const min = [box.min[0] - reach, 0, box.min[2] - reach] as const;
    eachPlace({ min, max: [box.max[0] + reach, 1, box.max[2] + reach] }, [spacing, 1, spacing], (cell) => {
      const hash = hashInteger(hashInteger(salt, cell[0]), cell[2]);
      // The last row and column of a cell stay empty, so that no two trunks touch.
      const x = cell[0] * spacing + ((hash & 0xffff) % (spacing - 1));
      const z = cell[2] * spacing + ((hash >>> 16) % (spacing - 1));
      if (this.isNear(box, x, z)) places.push({ x, z });
    });
    if (places.length === 0) return [];
    const columns = this.terrain.surveyAt(places);
    const chosen = this.chooser.choose(columns, layers.strataOf(columns));
    const ceilings = caves?.limits(columns).ceilings;
    const trees: Tree[] = [];
    for (const [column, { x, z }] of places.entries()) {
      if (chosen[column] < 0 || (ceilings && ceilings[column] >= columns.top[column])) continue;
      trees.push(this.treeAt(x, z, this.wild[chosen[column]], columns, column));
    }
    return trees;
  }

  /** For cells wider than a crown: the leaves that cover each column, if any, and the height of their trees. */
  canopy(columns: Columns, strata: readonly Strata[]): ({ leaves: number; height: number } | undefined)[] {
    const mean = (range: readonly number[]): number => (range[0] + range[1]) / 2;
    const covers = this.wild.map(({ form }) => mean(form.radius) / this.spacing).map((share) => 3 * share * share);
    const crowns = this.wild.map(({ form, leaves }) => ({ leaves, height: mean(form.height) }));
    return Array.from(this.chooser.choose(columns, strata, covers), (index) => crowns[index]);
  }
}

/** Leaves go only where there is air. */
export function paintLeaves({ origin, size, cells }: Cells, zoom: Zoom, tree: Tree): void {
  const { leaves } = tree.shape;
  const { mirror } = tree;
  const code = tree.species.leaves;
  const [x, y, z] = [tree.x, tree.y, tree.z].map((block, axis) => (block - zoom.shown(axis, origin[axis])) | 0);
  const [width, height, depth] = size;
  const shift = 31 - Math.clz32(zoom.scale);
  const swap = mirror & 4 ? 2 : 0;
  const signX = mirror & 1 ? -1 : 1;
  const signZ = mirror & 2 ? -1 : 1;
  for (let at = 0; at < leaves.length; at += 3) {
    const i = x + signX * leaves[at + swap];
    const j = y + leaves[at + 1];
    const k = z + signZ * leaves[at + 2 - swap];
    // A negative number, or one that no cell shows.
    if ((i | j | k) < 0 || (i | j | k) & (zoom.scale - 1)) continue;
    if (i >> shift >= width || j >> shift >= height || k >> shift >= depth) continue;
    cells[(i >> shift) + width * ((j >> shift) + height * (k >> shift))] ||= code;
  }
}

/** The cells of a trunk. From afar it is a whole cell wide. */
export function trunkOf(zoom: Zoom, { x, y, z, shape }: Tree): CellBox {
  const [i, k] = [x, z].map((block) => Math.floor(block / zoom.scale));
  return { min: [i, zoom.cellFrom(1, y), k], max: [i + 1, zoom.cellFrom(1, y + shape.trunk), k + 1] };
}
