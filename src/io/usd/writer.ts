import { contentHash } from '../../math/content-hash.js';
import { cosDegrees, sinDegrees } from '../../math/trigonometry.js';
import { facingForward } from '../../mesh/turn-mesh.js';
import { type Asset, engineModelOf } from '../../values/asset.js';
import type { Vec3 } from '../../values/box.js';
import { checkKeys } from '../../values/check-keys.js';
import { checkLimit } from '../../values/limits.js';
import type { Problem } from '../../values/problem.js';
import { type Content, type Instances, listThings, type MeshThing } from '../../values/things.js';
import { TextChunks } from '../text-chunks.js';
import { UsdMaterials } from './materials.js';
import { writeMeshes } from './meshes.js';
import { Names, quote, tuple } from './syntax.js';
import { openPrim, transformOps, writeInstancer } from './things.js';
import { packUsdz } from './usdz.js';

/** Options of `UsdWriter`. */
export interface UsdWriterOptions {
  /** The world position, in metres, that the root prim holds and all else is relative to. */
  origin: Vec3;
  /** Puts the root prim at zero, and keeps the origin in its `userProperties:origin`. */
  recenter?: boolean;
  /** `usda` (the default) has its textures as files beside it; `usdz` holds them. */
  format?: 'usda' | 'usdz';
  generator?: string;
}

/** A USD file, in chunks to write one after another. */
export interface UsdFile {
  chunks: Uint8Array[];
  /** What must be stored in the same folder. */
  files: { name: string; chunks: Uint8Array[] }[];
  warnings: Problem[];
}

/** What one node of the world placed. */
interface Group {
  readonly text: TextChunks;
  readonly names: Names;
  /** By label. */
  readonly instancers: Map<string, Instances[]>;
}

const MODELS = '/World/Models';
const LESS_USD = 'Output a part with --window, or use --simplify or --lod.';

/**
 * Writes a world as OpenUSD, with a point instancer for the models of each node. The same content in the same order gives the same bytes.
 *
 * @example
 * const writer = new UsdWriter({ origin: [0, 0, 0], format: 'usdz' });
 * for (const tile of tiles) writer.add(tile);
 * const file = new Blob(writer.finish().chunks);
 */
export class UsdWriter {
  private readonly materials = new UsdMaterials();
  private readonly models = { text: new TextChunks(), names: new Names(), byHash: new Map<string, string>() };
  private readonly groups = new Map<string, Group>();
  private readonly copyrights = new Set<string>();

  constructor(private readonly options: UsdWriterOptions) {
    checkKeys(options, 'origin recenter format generator');
  }

  /** Adds one part of the world, such as a tile. */
  add({ meshes, instances }: Content): void {
    for (const thing of meshes) this.addMesh(thing);
    for (const batch of instances.filter(({ count }) => count > 0)) {
      if (batch.asset) this.addModels(batch);
      else this.addMarkers(batch);
    }
    this.checkSize([this.models.text, ...Array.from(this.groups.values(), ({ text }) => text)]);
  }

  finish(): UsdFile {
    const { origin, recenter, format = 'usda', generator = 'Worldloom' } = this.options;
    const body = new TextChunks();
    const names = new Names(['Materials', 'Models']);
    for (const [node, group] of this.groups) this.writeGroup(body, names.take(node), group);

    const layer = new TextChunks();
    const credit =
      this.copyrights.size > 0 ? `; string copyright = ${quote([...this.copyrights].sort().join('; '))}` : '';
    layer.write(`#usda 1.0\n(\ndefaultPrim = "World"\nmetersPerUnit = 1\nupAxis = "Y"\n`);
    layer.write(`customLayerData = { string creator = ${quote(generator)}${credit} }\n)\n\ndef Xform "World" {\n`);
    layer.write(recenter ? `custom double3 userProperties:origin = ${tuple(origin)}\n` : transformOps(origin));
    layer.write(`def Scope "Materials" {\n${this.materials.text}}\nclass Scope "Models" {\n`);
    layer.append(this.models.text.toChunks());
    layer.write('}\n');
    layer.append(body.toChunks());
    layer.write('}\n');

    const { images, warnings } = this.materials;
    this.checkSize([layer, ...images.values()]);
    const chunks = [...layer.toChunks()];
    const files = Array.from(images, ([name, bytes]) => ({ name, chunks: [bytes] }));
    return format === 'usda'
      ? { chunks, files, warnings }
      : { chunks: packUsdz([{ name: 'world.usda', chunks }, ...files]), files: [], warnings };
  }

  private checkSize(parts: readonly { byteLength: number }[]): void {
    const bytes = parts.reduce((sum, part) => sum + part.byteLength, 0);
    checkLimit('usdBytes', bytes, 'bytes so far in one USD file', LESS_USD);
  }

  private groupOf(node: string): Group {
    const group = this.groups.get(node) ?? { text: new TextChunks(), names: new Names(), instancers: new Map() };
    this.groups.set(node, group);
    return group;
  }

  private relative(position: Vec3): number[] {
    return position.map((value, axis) => value - this.options.origin[axis]);
  }

  private addMesh(thing: MeshThing): void {
    const { id, role, yaw = 0, copyright } = thing;
    const { text, names } = this.groupOf(thing.node);
    if (copyright) this.copyrights.add(copyright);
    const name = names.take(id);
    const rotation = yaw ? [0, sinDegrees(yaw / 2), 0, cosDegrees(yaw / 2)] : undefined;
    text.write(openPrim('Xform', name, thing, id) + transformOps(this.relative(thing.mesh.origin), rotation));
    writeMeshes(text, [facingForward(thing.mesh, yaw)], name, role === 'collider' ? undefined : this.materials);
    text.write('}\n');
  }

  private addMarkers(batch: Instances): void {
    const { text, names } = this.groupOf(batch.node);
    for (const thing of listThings([batch])) {
      const { id, position, rotation, scale } = thing;
      text.write(
        `${openPrim('Xform', names.take(id), thing, id)}${transformOps(this.relative(position), rotation, scale)}}\n`,
      );
    }
  }

  private addModels(batch: Instances): void {
    const { node, role, parent, tags, attributes, floats } = batch;
    const { instancers } = this.groupOf(node);
    const label = contentHash(role, parent, tags, attributes, Object.keys(floats).sort());
    if (!instancers.has(label)) instancers.set(label, []);
    instancers.get(label)?.push(batch);
  }

  private modelOf(asset: Asset, role: string): string {
    const { text, names, byHash } = this.models;
    const known = byHash.get(asset.hash);
    if (known) return known;
    const name = names.take(asset.name);
    byHash.set(asset.hash, name);
    if (asset.copyright) this.copyrights.add(asset.copyright);
    const { enginePath } = role === 'collider' ? engineModelOf(undefined) : engineModelOf(asset);
    text.write(`def Xform "${name}" {\ncustom string userProperties:asset = ${quote(asset.name)}\n`);
    if (enginePath) text.write(`custom string userProperties:enginePath = ${quote(enginePath)}\n`);
    writeMeshes(text, asset.levels[0] ?? [], name, role === 'collider' ? undefined : this.materials);
    text.write('}\n');
    return name;
  }

  private writeGroup(body: TextChunks, name: string, { text, names, instancers }: Group): void {
    body.write(`def Xform "${name}" {\n`);
    body.append(text.toChunks());
    for (const batches of instancers.values()) {
      const prototypes = batches.map(({ asset, role }) => this.modelOf(asset as Asset, role));
      const { origin } = this.options;
      writeInstancer(body, {
        name: names.take(batches[0].role),
        within: `/World/${name}`,
        batches,
        prototypes,
        models: MODELS,
        origin,
      });
    }
    body.write('}\n');
  }
}
