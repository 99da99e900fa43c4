import { ok } from 'node:assert/strict';
import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { PerspectiveCamera } from 'three';
import { parseWorld } from 'worldloom';
import { WorldView } from 'worldloom/three';
import { type Figure, percentile, type SoloJob } from '../solo.js';

const WORLD = `
version: 1
seed: 5
nodes:
  hills: { type: noise, wavelength: 900, octaves: 6, persistence: 0.45, amplitude: 90, warp: { amplitude: 90 } }
  ground: { type: terrain, height: hills, cellSize: 2, seaLevel: -25 }
  patches: { type: noise, wavelength: 260, octaves: 3, amplitude: 1 }
  wooded: { type: remap, input: patches, from: [-0.15, 0.15], to: [0.015, 1], smooth: true }
  oaks: { type: scatter, land: ground, spacing: 9, density: wooded, maxHeight: 8, assets: [oak] }
  pines: { type: scatter, land: oaks, spacing: 7, density: wooded, minHeight: 4, assets: [pine] }
`;

const FRAME_MS = 1000 / 60;
const FRAMES = 1200;
/** Metres a frame: 120 m/s, which takes the flight past one shift of the origin. */
const SPEED = 2;
const MOST_MS = 2;

/** The milliseconds that this thread was busy in each frame, whether in `update` or in taking workers' messages. */
async function fly(view: WorldView, camera: PerspectiveCamera): Promise<number[]> {
  const busy: number[] = [];
  let before = performance.eventLoopUtilization().active;
  for (let frame = 0; frame < FRAMES; frame++) {
    const start = performance.now();
    camera.position.x += SPEED;
    view.update(camera);
    await sleep(Math.max(FRAME_MS - (performance.now() - start), 0));
    const { active } = performance.eventLoopUtilization();
    busy.push(active - before);
    before = active;
  }
  return busy;
}

async function figures(): Promise<Figure[]> {
  const camera = new PerspectiveCamera();
  camera.position.y = 80;
  const start = performance.now();
  const world = await parseWorld(WORLD);
  const view = new WorldView(world);
  let firstTile = 0;
  view.addEventListener('tileshown', () => {
    firstTile ||= performance.now() - start;
  });
  try {
    await view.settle(camera);
    const settled = performance.now() - start;
    const { tilesGenerated, things } = view.stats;
    const busy = await fly(view, camera);
    const after = view.stats;
    ok(after.tilesGenerated > tilesGenerated + 100 && after.things > things / 2, 'The view did not keep up.');
    ok(
      [...world.work.values()].every((work) => work.computed === 0),
      'The main thread generated something.',
    );
    return [
      { name: 'firstTileMs', label: 'Time to first tile', unit: 'ms', value: firstTile },
      {
        name: 'settleMs',
        label: `Time to all ${tilesGenerated} tiles and ${things} trees`,
        unit: 'ms',
        value: settled,
      },
      {
        name: 'tilesPerSecond',
        label: 'Tiles a second, trees included',
        unit: '',
        value: (1000 * tilesGenerated) / (settled - firstTile),
      },
      { name: 'frameMedianMs', label: 'Main thread per frame, median', unit: 'ms', value: percentile(busy, 0.5) },
      {
        name: 'frameP95Ms',
        label: 'Main thread per frame, 95th percentile',
        unit: 'ms',
        value: percentile(busy, 0.95),
        most: MOST_MS,
      },
      { name: 'frameWorstMs', label: 'Main thread per frame, worst', unit: 'ms', value: percentile(busy, 1) },
    ];
  } finally {
    view.dispose();
  }
}

/** An endless forest with every default: loaded from cold, then flown over for 20 s at 60 frames a second, undrawn. */
export const job: SoloJob = { figures };
