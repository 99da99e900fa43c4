import { binaryExponent, powerOfTwo } from '../math/exponential.js';
import { joinMeshes, layoutOf } from '../mesh/join-meshes.js';
import type { Vec2 } from '../values/box.js';
import { checkLimit } from '../values/limits.js';
import { WorldloomError } from '../values/problem.js';
import type { MeshThing } from '../values/things.js';
import type { Volume } from '../values/volume.js';
import type { BuildOptions, SurfaceFormat, Written } from './build.js';
import type { Generation } from './generation.js';
import { heightmapFile } from './heightmap-output.js';
import { checkModelSize, isModelFormat, type ModelOptions, type ModelOutput, openModelOutput } from './model-output.js';
import { chartRows, LESS_OF_A_VOLUME, triangleCounter, VolumePass } from './volume-pass.js';

/** Adds one mesh for all the pieces that are alike, and counts those in place of the pieces. */
function addJoined(pieces: readonly MeshThing[], { generation, volume }: VolumePass, output: ModelOutput): void {
  const alike = new Map<string, MeshThing[]>();
  for (const piece of pieces) {
    const kind = JSON.stringify([piece.node, piece.role, layoutOf(piece.mesh)]);
    if (!alike.has(kind)) alike.set(kind, []);
    alike.get(kind)?.push(piece);
  }
  const ranks = new Map<string, number>();
  for (const same of alike.values()) {
    const [{ role }] = same;
    const rank = ranks.get(role) ?? 0;
    ranks.set(role, rank + 1);
    const meshes = same.map(({ mesh }) => mesh);
    const id = `${volume.salt}/${role}${rank > 0 ? `/${rank}` : ''}`;
    generation.count(role, 1 - same.length);
    output.add({ meshes: [{ ...same[0], id, mesh: joinMeshes(meshes, output.origin) }], instances: [] });
  }
}

function buildModel(generation: Generation, volume: Volume, options: ModelOptions): Promise<Written> {
  const pass = new VolumePass(generation, volume, (volume.exportLevel ?? 0) + (options.lod ?? 0));
  const joined = volume.closed && !pass.window;
  return pass.perform(
    async (tiles) => {
      const output = await openModelOutput(generation, options, pass.middleHeight);
      const countTriangles = triangleCounter();
      const pieces: MeshThing[] = [];
      await pass.content(
        tiles,
        (content) => {
          countTriangles(content);
          if (joined) pieces.push(...content.meshes);
          output.add(joined ? { ...content, meshes: [] } : content);
        },
        { simplify: options.simplify },
      );
      pass.warnOfLostThings();
      addJoined(pieces, pass, output);
      return output.finish();
    },
    (size) => {
      checkLimit('triangles', size.triangles, 'triangles (an estimate) in one build', LESS_OF_A_VOLUME);
      checkModelSize(size, options, LESS_OF_A_VOLUME);
    },
  );
}

async function buildPlan(pass: VolumePass): Promise<Written> {
  const { PlanWriter } = await import('../io/plan-json.js');
  return pass.perform(async (tiles) => {
    const writer = new PlanWriter();
    await pass.content(tiles, (content) => writer.add(content));
    pass.warnOfLostThings();
    return { chunks: writer.finish() };
  });
}

async function buildChart(pass: VolumePass, format: 'png' | 'r16' | 'tif', range: Vec2 | undefined): Promise<Written> {
  const { globe } = pass.volume;
  if (!globe)
    throw new WorldloomError(
      'WRONG_INPUT',
      'This world is a volume, which can have caves and overhangs, so it has no heightmap. Build it to .glb, or draw it with "worldloom map".',
    );
  // The power of two that is nearest to a sample for each cell of its mesh along the equator.
  const equator = 2 * Math.PI * globe.radius;
  const width = powerOfTwo(Math.max(binaryExponent((Math.SQRT2 * equator) / pass.cellSize), 2));
  const height = width / 2;
  let values: Float64Array | undefined;
  await chartRows(pass, width, ({ heights }, first) => {
    values ??= new Float64Array(width * height);
    values.set(heights, first);
  });
  const step = equator / width;
  const corner = [(step - equator) / 2, (step - equator / 2) / 2] as const;
  const layout = { width, height, spacing: [step, step] as const, corner };
  return heightmapFile(pass.generation, layout, values as Float64Array, { format, range });
}

export function buildVolume(
  generation: Generation,
  volume: Volume,
  options: BuildOptions & { format: SurfaceFormat },
): Promise<Written> {
  const { format } = options;
  if (isModelFormat(format)) return buildModel(generation, volume, { ...options, format });
  const pass = new VolumePass(generation, volume);
  return format === 'json' ? buildPlan(pass) : buildChart(pass, format, options.range);
}
