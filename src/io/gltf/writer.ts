import { facingForward } from '../../mesh/turn-mesh.js';
import type { Vec3 } from '../../values/box.js';
import { checkKeys } from '../../values/check-keys.js';
import type { Content } from '../../values/things.js';
import { TextChunks } from '../text-chunks.js';
import type { Compressor } from './write/compressor.js';
import { finishGlb, finishGltf } from './write/container.js';
import { addGpuNodes } from './write/gpu-nodes.js';
import { MeshWriter, type Sharing } from './write/meshes.js';
import { addInstanceNodes, addMeshNode, checkFinite } from './write/nodes.js';
import { notFinite, Tables } from './write/tables.js';

/** Options of `GltfWriter`. */
export interface GltfWriterOptions {
  /** The world position, in metres, that the root node holds and all else is relative to. */
  origin: Vec3;
  /** Puts the root node at zero, and keeps the origin in its `extras.origin`. */
  recenter?: boolean;
  /** `nodes` (the default) gives each instance a node; `gpu` gives each batch one, with EXT_mesh_gpu_instancing. */
  instancing?: 'nodes' | 'gpu';
  /** `glb` by default. A `gltf` holds its buffers as data URIs. */
  format?: 'glb' | 'gltf';
  /** From `loadCompressor`. Normals and tangents then take 8 bits a component, and all else stays exact. */
  compressor?: Compressor;
  /** @internal For a GLB. */
  sharing?: Sharing;
  /** Of the scene and its root node. */
  name?: string;
  generator?: string;
}

/**
 * Writes a world as one self-contained glTF file. The same content in the same order gives the same bytes. The writer
 * keeps the arrays that it is given, so leave them unchanged until the chunks are saved. `add` refuses content that
 * takes the file past `LIMITS.glbBytes`, or its JSON past 500 MB.
 *
 * @example
 * const writer = new GltfWriter({ origin: [0, 0, 0] });
 * for (const tile of tiles) writer.add(tile);
 * const file = new Blob(writer.finish());
 */
export class GltfWriter {
  private readonly tables: Tables;
  private readonly meshes: MeshWriter;
  /** For each node of the world, the runs of glTF nodes that it placed. */
  private readonly groups = new Map<string, [start: number, end: number][]>();

  constructor(private readonly options: GltfWriterOptions) {
    checkKeys(options, 'origin recenter instancing format compressor name generator sharing');
    if (!options.origin.every(Number.isFinite)) throw notFinite('The origin');
    this.tables = new Tables(options.format ?? 'glb', options.instancing ?? 'nodes', options.compressor);
    this.meshes = new MeshWriter(this.tables, options.sharing);
  }

  /** Adds one part of the world, such as a tile. */
  add(content: Content): void {
    const { tables, meshes } = this;
    const { origin, instancing } = this.options;
    for (const thing of content.meshes) {
      if (thing.copyright) meshes.copyrights.add(thing.copyright);
      // Its node holds the yaw, so that its front is the node's +Z.
      const mesh = facingForward(thing.mesh, thing.yaw ?? 0);
      this.addUnder(thing.node, () => addMeshNode(tables, thing, meshes.add(thing.id, [mesh]), origin));
    }
    for (const batch of content.instances) {
      if (batch.count === 0) continue;
      checkFinite(batch);
      const mesh = batch.asset && meshes.addAsset(batch.asset);
      this.addUnder(batch.node, () => {
        if (instancing === 'gpu' && mesh !== undefined) addGpuNodes(tables, batch, mesh, origin);
        else addInstanceNodes(tables, batch, mesh, origin);
      });
    }
  }

  /** The file as chunks to write in order. Large ones are views of the content's own arrays. */
  finish(): Uint8Array[] {
    const { tables } = this;
    const { name = 'world', generator = 'Worldloom' } = this.options;
    const { nodes, ...lists } = tables.lists;
    const sorted = (names: Set<string>): string[] | undefined => (names.size > 0 ? [...names].sort() : undefined);
    const head = {
      asset: { version: '2.0', generator, copyright: sorted(this.meshes.copyrights)?.join('; ') },
      extensionsUsed: sorted(tables.extensionsUsed),
      extensionsRequired: sorted(tables.extensionsRequired),
      scene: 0,
      scenes: [{ name, nodes: [0] }],
    };

    const json = new TextChunks();
    json.write(`${JSON.stringify(head).slice(0, -1)},"nodes":[${JSON.stringify(this.rootNode(name))}`);
    if (nodes.count > 0) json.write(',');
    json.append(nodes.text.toChunks());
    this.writeGroups(json);
    json.write(']');
    for (const [key, list] of Object.entries(lists)) {
      if (list.count === 0) continue;
      json.write(`,"${key}":[`);
      json.append(list.text.toChunks());
      json.write(']');
    }
    return tables.format === 'glb' ? finishGlb(tables, json) : finishGltf(tables, json);
  }

  /** Nodes are numbered with the root first, then the things as they came, then the groups. */
  private addUnder(group: string, addNodes: () => void): void {
    const { nodes } = this.tables.lists;
    const start = 1 + nodes.count;
    addNodes();
    this.tables.checkRoom();
    const runs = this.groups.get(group) ?? [];
    runs.push([start, 1 + nodes.count]);
    this.groups.set(group, runs);
  }

  private rootNode(name: string): object {
    const { origin, recenter } = this.options;
    const firstGroup = 1 + this.tables.lists.nodes.count;
    const children = Array.from(this.groups.keys(), (_, place) => firstGroup + place);
    return {
      name,
      translation: recenter ? [0, 0, 0] : origin,
      children: children.length > 0 ? children : undefined,
      extras: recenter ? { origin } : undefined,
    };
  }

  private writeGroups(json: TextChunks): void {
    for (const [name, runs] of this.groups) {
      json.write(`,{"name":${JSON.stringify(name)},"children":[`);
      for (const [start, end] of runs) {
        for (let node = start; node < end; node++) json.write(node === runs[0][0] ? `${node}` : `,${node}`);
      }
      json.write(']}');
    }
  }
}
