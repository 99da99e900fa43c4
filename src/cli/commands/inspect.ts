import { inFile } from '../../io/file-faults.js';
import { makeAsset } from '../../mesh/make-asset.js';
import { formatCount } from '../../values/limits.js';
import { countTriangles, extentOf, type Model } from '../../values/mesh.js';
import { WorldloomError } from '../../values/problem.js';
import type { Raster } from '../../values/raster.js';
import { decodeText, extensionOf } from '../../values/text.js';
import { readFile } from '../../world/file-access.js';
import { decodeFile } from '../../world/load-files.js';
import { parseNumber, parseNumbers } from '../flags.js';
import type { Outcome } from '../reporter.js';
import { figures, lines } from './inspect-text.js';

interface InspectFlags {
  encoding?: string;
  shape?: string;
  byteOrder?: string;
  nodata?: string;
}

function describeRaster(file: string, raster: Raster): Outcome {
  const { width, height, min, max, mean, nodataCells, encoding, metric, spacing, pixelSize, range } = raster;
  const size = spacing && [spacing[0] * (width - 1), spacing[1] * (height - 1)];
  return {
    text: lines(`${file}: a heightmap`, {
      samples: `${width} x ${height}, ${encoding}`,
      values: `${figures([min, max], ' to ')}, mean ${figures([mean])} (${metric ? 'metres' : 'codes; "range" says what they are in metres'})`,
      range: range && `${figures(range, ' to ')} m`,
      size: size
        ? `${figures(size, ' x ')} m, samples ${figures(spacing, ' x ')} m apart`
        : 'not in the file; set "size"',
      nodata: `${formatCount(nodataCells)} cells`,
    }),
    data: {
      kind: 'heightmap',
      width,
      height,
      min,
      max,
      mean,
      nodataCells,
      encoding,
      metric,
      size,
      spacing,
      pixelSize,
      range,
    },
  };
}

function describeModel(file: string, model: Model): Outcome {
  const triangles = countTriangles(model.meshes);
  if (triangles === 0) return { text: `${file}: a model with no triangles`, data: { kind: 'model', triangles } };
  const { min, max } = extentOf(model.meshes);
  const size = max.map((high, axis) => high - min[axis]);
  const { pivot, footprintRadius } = makeAsset(model);
  const base = pivot.map((value) => 0 - value);
  const used = new Set(model.meshes.flatMap((mesh) => mesh.groups.map((group) => group.material)));
  const materials = [...used].map((material) => (material ? (material.name ?? 'unnamed') : 'default'));
  return {
    text: lines(`${file}: a model`, {
      triangles: formatCount(triangles),
      size: `${figures(size, ' x ')} m`,
      bounds: `[${figures(min)}] to [${figures(max)}]`,
      base: `centred on [${figures(base)}], radius ${figures([footprintRadius])} m`,
      materials: materials.join(', '),
    }),
    data: { kind: 'model', min, max, triangles, size, base, footprintRadius, materials },
  };
}

async function describe(file: string, flags: InspectFlags): Promise<Outcome> {
  const extension = extensionOf(file);
  if (extension === '.vox' || extension === '.blockedits') {
    const [{ describeEdits, describeVox }, bytes] = await Promise.all([import('./inspect-voxels.js'), readFile(file)]);
    try {
      return extension === '.vox' ? describeVox(file, bytes) : describeEdits(file, bytes);
    } catch (error) {
      throw inFile(file, error);
    }
  }
  const isTiles =
    /^\.(xml|t[ms][xj])$/.test(extension) ||
    (extension === '.json' && /"(tilewidth|legend)"\s*:/.test(decodeText(await readFile(file))));
  if (isTiles) return (await import('./inspect-tiles.js')).describeTiles(file);
  if (/^\.(ya?ml|json)$/.test(extension)) return (await import('./inspect-world.js')).describeWorld(file);
  if (/^\.(obj|fbx|blend|stl|ply|usd[acz]?)$/.test(extension)) {
    throw new WorldloomError(
      'UNSUPPORTED',
      `${file}: inspect reads heightmaps, glTF and .vox models, block edits, tile sets, Tiled maps and worlds, not ${extension} files. Export the model as glTF.`,
      { file },
    );
  }
  const isModel = extension === '.glb' || extension === '.gltf';
  const settings = {
    encoding: flags.encoding,
    byteOrder: flags.byteOrder,
    shape:
      flags.shape === undefined
        ? undefined
        : parseNumbers('--shape', flags.shape.replace('x', ','), ['columns', 'rows']),
    nodata: parseNumber('--nodata', flags.nodata, 'a number'),
  };
  const { data, warnings } = await decodeFile(
    { location: file, format: isModel ? 'model' : 'heightmap', settings },
    readFile,
  );
  const outcome = isModel ? describeModel(file, data as Model) : describeRaster(file, data as Raster);
  return { ...outcome, warnings: [...warnings] };
}

export async function inspect(file: string, flags: InspectFlags): Promise<Outcome> {
  const { warnings = [], ...outcome } = await describe(file, flags);
  return {
    ...outcome,
    warnings: warnings.map((warning) => ({ ...warning, file, message: `${file}: ${warning.message}` })),
  };
}
