import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { loadWorld } from 'worldloom';
import type { BlocksVolume } from 'worldloom/nodes';
import { countTriangles, type Vec3 } from 'worldloom/values';
import type { BlockWorld } from 'worldloom/voxel';
import { timed } from '../job.js';
import type { Figure, SoloJob } from '../solo.js';

const EXAMPLE = fileURLToPath(new URL('../../../examples/voxels.yaml', import.meta.url));
/** Columns of chunks each way. */
const SIDE = 16;
const ROUNDS = 7;

async function freshWorld(): Promise<BlockWorld> {
  return ((await loadWorld(EXAMPLE)).output as BlocksVolume).blockWorld();
}

/** The chunks in which rays from the sky, sixteen to a column, first meet a block. */
function surfaceChunks(world: BlockWorld): Vec3[] {
  const chunks = new Map<string, Vec3>();
  for (let z = 4 - 16 * SIDE; z < 16 * SIDE; z += 8) {
    for (let x = 4 - 16 * SIDE; x < 16 * SIDE; x += 8) {
      const hit = world.raycast({ origin: [x, 1000, z], direction: [0, -1, 0] });
      assert(hit, 'A column has no ground.');
      const [i, j, k] = hit.cell.map((cell) => Math.floor(cell / 32));
      chunks.set(`${i},${j},${k}`, [i, j, k]);
    }
  }
  return [...chunks.values()];
}

async function figures(): Promise<Figure[]> {
  const chunks = surfaceChunks(await freshWorld());
  let best = Infinity;
  let triangles = 0;
  for (let round = 0; round < ROUNDS; round++) {
    // Nothing is remembered from the last round.
    const world = await freshWorld();
    const { output, ms } = timed(() =>
      chunks.map((chunk) => {
        const { meshes, instances } = world.meshChunk(chunk);
        return { triangles: countTriangles(meshes.map(({ mesh }) => mesh)), planted: instances.length > 0 };
      }),
    );
    assert(output.every((chunk) => chunk.triangles > 0) && output.some(({ planted }) => planted), 'Chunks are bare.');
    triangles = output.reduce((sum, chunk) => sum + chunk.triangles, 0) / chunks.length;
    best = Math.min(best, ms);
  }
  return [
    {
      name: 'chunksPerSecond',
      label: 'Surface chunks generated and meshed',
      unit: 'a second',
      value: (1000 * chunks.length) / best,
      least: 1000,
    },
    { name: 'triangles', label: 'Their mean size', unit: 'triangles', value: triangles },
  ];
}

/** Chunks of 32 blocks cubed from examples/voxels.yaml, from its fields to shaded vertices and instances, on one thread. */
export const job: SoloJob = { figures };
