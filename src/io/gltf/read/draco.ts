import { checkLimit } from '../../../values/limits.js';
import { WorldloomError } from '../../../values/problem.js';
import { BYTE, FLOAT, SHORT, UNSIGNED_BYTE, UNSIGNED_INT, UNSIGNED_SHORT } from '../format.js';
import { type Column, componentOf, sizeOf, toColumn } from './accessors.js';
import { readView } from './buffers.js';
import { type Draco, loadDraco } from './draco-module.js';
import { type Entry, invalidFile } from './entry.js';
import { SIMPLIFY, type Source } from './source.js';

export const DRACO_EXTENSION = 'KHR_draco_mesh_compression';

const DATA_TYPES: Readonly<Record<number, `DT_${string}`>> = {
  [BYTE]: 'DT_INT8',
  [UNSIGNED_BYTE]: 'DT_UINT8',
  [SHORT]: 'DT_INT16',
  [UNSIGNED_SHORT]: 'DT_UINT16',
  [UNSIGNED_INT]: 'DT_UINT32',
  [FLOAT]: 'DT_FLOAT32',
};

export interface DracoPrimitive {
  readonly indices: Uint32Array;
  readonly columns: Map<string, Column>;
}

function unpack(source: Source, draco: Draco, bytes: Uint8Array, primitive: Entry, ids: Entry): DracoPrimitive {
  const copyOut = (length: number, fill: (address: number) => boolean): ArrayBuffer => {
    source.reserve(length);
    const address = draco._malloc(length);
    if (!address || !fill(address)) throw new Error('its values do not suit their accessor');
    const copy = draco.HEAPU8.slice(address, address + length);
    draco._free(address);
    return copy.buffer;
  };

  const decoder = new draco.Decoder();
  const mesh = new draco.Mesh();
  const status = decoder.DecodeArrayToMesh(bytes, bytes.length, mesh);
  if (!status.ok()) throw new Error(status.error_msg());
  checkLimit('modelTriangles', mesh.num_faces(), 'triangles in this model', SIMPLIFY);
  const indexBytes = mesh.num_faces() * 12;
  const indices = new Uint32Array(copyOut(indexBytes, (at) => decoder.GetTrianglesUInt32Array(mesh, indexBytes, at)));

  const columns = new Map<string, Column>();
  const declared = primitive.child('attributes');
  for (const name of ids.keys().filter((key) => declared.has(key))) {
    const accessor = source.follow(declared, name, 'accessors');
    const attribute = decoder.GetAttributeByUniqueId(mesh, ids.whole(name));
    if (!attribute.ptr || attribute.num_components() !== sizeOf(accessor)) throw new Error(`it has no fitting ${name}`);
    const length = mesh.num_points() * sizeOf(accessor) * componentOf(accessor).array.BYTES_PER_ELEMENT;
    const type = draco[DATA_TYPES[accessor.whole('componentType')]];
    const packed = copyOut(length, (at) =>
      decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, type, length, at),
    );
    columns.set(name, toColumn(accessor, packed));
  }
  // After an error the whole instance is thrown away, so only success needs to tidy up.
  draco.destroy(mesh);
  draco.destroy(decoder);
  return { indices, columns };
}

/** The triangles and attributes of a primitive, if it is Draco-compressed. */
export async function decodeDraco(source: Source, primitive: Entry): Promise<DracoPrimitive | undefined> {
  const packing = primitive.extension(DRACO_EXTENSION);
  if (!packing) return undefined;
  const bytes = await readView(source, source.follow(packing, 'bufferView', 'bufferViews'));
  const draco = await source.once('draco', loadDraco);
  try {
    return unpack(source, draco, bytes, primitive, packing.child('attributes'));
  } catch (cause) {
    if (cause instanceof WorldloomError) throw cause;
    throw invalidFile(`The Draco data of ${primitive.path} is damaged.`, cause);
  }
}
