// The walls, houses and towers of a world's nodes, as descriptions. Nothing here generates ground or bricks.

import type { Building } from '../../masonry/building.js';
import { masonryLook } from '../../masonry/meshes/look.js';
import { type Described, describeHouses, describeWalls } from '../../nodes/masonry/describe.js';
import { siteOfWorks } from '../../nodes/masonry/shared-masonry.js';
import { everywhere } from '../../values/box.js';
import type { MasonryLook } from '../../values/masonry.js';
import type { Works } from '../../values/works.js';
import { isSame, type NodeLot } from '../../workers/sketch/site.js';
import { checkOption } from '../../world/check-options.js';
import type { World } from '../../world/world.js';

/** A node's type and parameters, as `World.node` gives them. */
export type NodeSettings = Readonly<Record<string, unknown>>;

const TYPES: readonly unknown[] = ['wall', 'house', 'tower'];

export class SketchNodes {
  readonly lots: readonly NodeLot[];
  private readonly works: readonly Works[];
  private readonly usualLook = masonryLook();
  private readonly edited = new Map<string, ReadonlySet<string>>();

  constructor(readonly world: World) {
    const { output } = world;
    this.works = output.kind === 'land' ? output.works : [];
    this.lots = this.works.flatMap(
      (each) => siteOfWorks(each)?.lots.map(({ id, building, box }) => ({ id, building, box, node: each.node })) ?? [],
    );
  }

  describe(name: string, node: NodeSettings): Described<Building>[] {
    checkOption('A sketched type', node?.type, TYPES.includes(node?.type), 'wall, house or tower');
    const { type, salt = name, path, size, land, palette, atlas, brick, tags, attributes, ...settings } = node;
    const naming = { salt: `${salt}`, seed: `${salt}/${this.world.seed}` };
    const sides = typeof size === 'number' ? [size, size] : size;
    if (type !== 'wall') return describeHouses({ ...settings, type, size: sides } as never, naming);
    const shapes = typeof path === 'string' ? this.world.value(path, 'shapes').inBox(everywhere()) : path;
    return describeWalls({ ...settings, path: shapes } as never, naming);
  }

  /** The ids of a node's buildings that the world's edits have moved or taken away. */
  editedIn(name: string): ReadonlySet<string> {
    const known = this.edited.get(name);
    if (known) return known;
    const node = this.world.node(name);
    const built = new Map(this.lots.filter((lot) => lot.node === name).map(({ id, building }) => [id, building]));
    const described = node?.land && TYPES.includes(node.type) ? this.describe(name, node) : [];
    const ids = new Set(described.filter(({ id, building }) => !isSame(building, built.get(id))).map(({ id }) => id));
    this.edited.set(name, ids);
    return ids;
  }

  lookOf(name: string): MasonryLook {
    return this.works.find(({ node }) => node === name)?.buildings?.look ?? this.usualLook;
  }
}
