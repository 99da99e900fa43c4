import { type Column, readAccessor, toFloats } from './accessors.js';
import { decodeDraco } from './draco.js';
import { type Entry, invalidFile } from './entry.js';
import type { Geometry } from './geometry.js';
import { applyMorphs, applySkin, type Pose } from './pose.js';
import { repairGeometry } from './repair.js';
import type { Source } from './source.js';
import { compact, readTriangles } from './triangles.js';

/** The numbers per vertex that an attribute may have; none for one that is not kept. */
function allowedSizes(name: string, isSkinned: boolean): number[] {
  if (name === 'POSITION' || name === 'NORMAL') return [3];
  if (name === 'TANGENT') return [4];
  if (/^TEXCOORD_[0-7]$/.test(name)) return [2];
  if (/^COLOR_[0-7]$/.test(name)) return [3, 4];
  if (/^(JOINTS|WEIGHTS)_\d$/.test(name)) return isSkinned ? [4] : [];
  return name.startsWith('_') && name !== '__proto__' ? [1, 2, 3, 4] : [];
}

/** One primitive's triangles in its mesh's space (a skinned one's in world space), posed and repaired. */
export async function readPrimitive(source: Source, primitive: Entry, pose: Pose): Promise<Geometry> {
  const declared = primitive.child('attributes');
  const draco = await decodeDraco(source, primitive);
  const readColumn = async (name: string): Promise<Column> => {
    const unpacked = draco?.columns.get(name);
    if (unpacked) return unpacked;
    const accessor = source.follow(declared, name, 'accessors');
    // Positions that are all zero mean that the data lies in some extension; an empty model would hide that.
    if (name === 'POSITION' && !accessor.has('bufferView') && !accessor.has('sparse') && !primitive.has('targets')) {
      throw invalidFile(`${accessor.path} has no bufferView, so ${primitive.path} has no positions.`);
    }
    return readAccessor(source, accessor);
  };

  const { count, size } = await readColumn('POSITION');
  if (size !== 3) throw invalidFile(`${declared.pathOf('POSITION')} has ${size} numbers per vertex, not 3.`);
  const indices = draco?.indices ?? (await readTriangles(source, primitive, count));
  const used = compact(indices, count, primitive.path);

  const geometry: Geometry = { indices, attributes: {} };
  for (const name of declared.keys().sort()) {
    const sizes = allowedSizes(name, pose.joints !== undefined);
    if (sizes.length === 0) continue;
    const column = await readColumn(name);
    if (column.count !== count || !sizes.includes(column.size)) {
      source.warn('MODEL_PART_DROPPED', `A ${name} attribute has the wrong type or length, and is left out.`);
      continue;
    }
    // Integer colours can only be meant as normalised, whether or not the file says so.
    const normalized = column.normalized || name.startsWith('COLOR_');
    geometry.attributes[name] = { size: column.size, values: toFloats(source, { ...column, normalized }, used) };
  }

  await applyMorphs(source, primitive, pose.weights, geometry, { count, used });
  if (pose.joints) applySkin(geometry, pose.joints, primitive.path);
  return repairGeometry(source, geometry);
}
