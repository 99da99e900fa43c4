import { checkLimit } from '../../../values/limits.js';
import { WorldloomError } from '../../../values/problem.js';
import { GPU_INSTANCING, IMAGE_EXTENSIONS } from '../format.js';
import type { ModelReading, ReadModelOptions } from '../read-model.js';
import { MESHOPT_EXTENSIONS } from './buffers.js';
import { openContainer } from './container.js';
import { DRACO_EXTENSION } from './draco.js';
import { describe, type Entry } from './entry.js';
import { countCopies, readCopies } from './instancing.js';
import { EXTENSION_RULES } from './material-rules.js';
import { readMaterial } from './materials.js';
import { IDENTITY, type Matrix } from './matrix.js';
import { type Batch, mergeBatches, type Part } from './merge.js';
import { readJoints } from './pose.js';
import { readPrimitive } from './primitive.js';
import { readScene, type Scene } from './scene.js';
import { SIMPLIFY, Source } from './source.js';
import { countDeclared } from './triangles.js';

/** A mesh in one pose, and the nodes that show it so. */
interface Drawing {
  readonly primitives: readonly Entry[];
  readonly triangles: number;
  readonly weights: readonly number[];
  readonly skin?: Entry;
  readonly nodes: number[];
}

function checkExtensions(root: Entry): void {
  const known: unknown[] = [
    ...Object.keys(EXTENSION_RULES),
    ...Object.values(IMAGE_EXTENSIONS),
    ...MESHOPT_EXTENSIONS,
    DRACO_EXTENSION,
    GPU_INSTANCING,
    'KHR_mesh_quantization',
    'KHR_node_visibility',
    'KHR_texture_transform',
    // These change nothing about a still model in its default materials.
    'KHR_animation_pointer',
    'KHR_lights_punctual',
    'KHR_materials_variants',
    'KHR_xmp_json_ld',
  ];
  const unknown = root.list('extensionsRequired').filter((name) => !known.includes(name));
  if (unknown.length === 0) return;
  const names = unknown.slice(0, 10).map(describe).join(', ');
  throw new WorldloomError('UNSUPPORTED', `It requires ${names}, which Worldloom cannot read. Export it without that.`);
}

/** Sorts the scene's nodes by what they draw, and counts the triangles before any are decoded. */
function listDrawings(source: Source, scene: Scene): Drawing[] {
  const drawings = new Map<string, Drawing>();
  let total = 0;
  for (const index of scene.shown) {
    const node = scene.nodes[index];
    if (!node.has('mesh')) continue;
    const mesh = source.follow(node, 'mesh', 'meshes');
    const skin = node.has('skin') ? source.follow(node, 'skin', 'skins') : undefined;
    const key = `${mesh.path} ${skin?.path} ${node.numbers('weights')}`;
    let drawing = drawings.get(key);
    if (!drawing) {
      const primitives = mesh.children('primitives').filter((primitive) => countDeclared(source, primitive) > 0);
      const triangles = primitives.reduce((sum, primitive) => sum + countDeclared(source, primitive), 0);
      const weights = node.numbers('weights') ?? mesh.numbers('weights') ?? [];
      drawing = { primitives, triangles, weights, skin, nodes: [] };
      drawings.set(key, drawing);
    }
    const triangles = drawing.triangles * countCopies(source, node);
    if (triangles > 0) drawing.nodes.push(index);
    total += triangles;
  }
  checkLimit('modelTriangles', total, 'triangles in this model', SIMPLIFY);
  return [...drawings.values()].filter((drawing) => drawing.nodes.length > 0);
}

async function addToBatch(source: Source, batches: Map<string, Batch>, primitive: Entry, part: Part): Promise<void> {
  const { attributes } = part.geometry;
  const names = Object.keys(attributes).sort();
  const uvSets = names.filter((name) => name.startsWith('TEXCOORD_')).length;
  const entry = primitive.has('material') ? source.follow(primitive, 'material', 'materials') : undefined;
  const found = entry && (await readMaterial(source, entry, { uvSets, hasTangents: 'TANGENT' in attributes }));
  const key = JSON.stringify(names.map((name) => [name, attributes[name].size])) + found?.key;
  const batch = batches.get(key) ?? { material: found?.material, parts: [] };
  batch.parts.push(part);
  batches.set(key, batch);
}

async function draw(source: Source, scene: Scene, drawing: Drawing, batches: Map<string, Batch>): Promise<void> {
  const { weights, skin, nodes } = drawing;
  const copies: Matrix[][] = [];
  for (const node of nodes) copies.push(await readCopies(source, scene.nodes[node], scene.matrices[node]));
  const placed = copies.flat();

  for (const primitive of drawing.primitives) {
    const joints =
      skin && primitive.child('attributes').has('JOINTS_0') ? await readJoints(source, skin, scene) : undefined;
    if (joints) source.warn('MODEL_PART_DROPPED', 'Its skin is fixed in the rest pose, and its joints are left out.');
    const geometry = await readPrimitive(source, primitive, { weights, joints });
    // Joints alone place a skinned mesh: glTF ignores the transform of its node.
    const matrices = joints ? [IDENTITY] : placed;
    if (geometry.indices.length > 0) await addToBatch(source, batches, primitive, { geometry, matrices });
  }
}

export async function flattenFile(bytes: Uint8Array, options: ReadModelOptions): Promise<ModelReading> {
  checkLimit('fileBytes', bytes.length, 'bytes in this model', SIMPLIFY);
  const source = new Source(openContainer(bytes), options);
  checkExtensions(source.root);
  if (source.root.list('animations').length > 0) source.warn('MODEL_PART_DROPPED', 'Its animations are left out.');

  const scene = readScene(source);
  const batches = new Map<string, Batch>();
  for (const drawing of listDrawings(source, scene)) await draw(source, scene, drawing, batches);
  const meshes = mergeBatches([...batches.values()]);
  const copyright = source.root.child('asset').text('copyright');
  return { model: copyright ? { meshes, copyright } : { meshes }, warnings: source.warnings };
}
