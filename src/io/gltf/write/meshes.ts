import type { Asset } from '../../../values/asset.js';
import type { Mesh } from '../../../values/mesh.js';
import { addAttribute, addIndices, addPositions } from './accessors.js';
import { ArrayIndex } from './array-index.js';
import { MaterialWriter } from './materials.js';
import type { Tables } from './tables.js';

/** Writes meshes. Both methods return the glTF mesh's index, or undefined if there are no triangles. */
export class MeshWriter {
  readonly copyrights = new Set<string>();
  private readonly materials: MaterialWriter;
  private readonly indices = new ArrayIndex();
  private readonly assets = new Map<string, number | undefined>();

  constructor(private readonly tables: Tables) {
    this.materials = new MaterialWriter(tables);
  }

  addAsset(asset: Asset): number | undefined {
    if (asset.copyright) this.copyrights.add(asset.copyright);
    if (!this.assets.has(asset.hash)) this.assets.set(asset.hash, this.add(asset.name, asset.levels[0] ?? []));
    return this.assets.get(asset.hash);
  }

  /** One glTF mesh with a primitive for each group of each of the meshes, whose origins it ignores. */
  add(name: string, meshes: readonly Mesh[]): number | undefined {
    const primitives = meshes.flatMap((mesh) => this.primitivesOf(mesh, name));
    return primitives.length > 0 ? this.tables.lists.meshes.add(JSON.stringify({ name, primitives })) : undefined;
  }

  private primitivesOf(mesh: Mesh, owner: string): object[] {
    const { tables } = this;
    const groups = mesh.groups.filter((group) => group.count > 0);
    if (groups.length === 0) return [];
    const attributes: Record<string, number> = { POSITION: addPositions(tables, mesh.positions, owner) };
    for (const name of Object.keys(mesh.attributes).sort())
      attributes[name] = addAttribute(tables, mesh.attributes[name]);
    return groups.map(({ start, count, material }) => {
      const run = mesh.indices.subarray(start, start + count);
      const indices = this.indices.find(run, () => addIndices(tables, run));
      return { attributes, indices, material: material && this.materials.add(material) };
    });
  }
}
