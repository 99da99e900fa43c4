import { describe, expect } from 'vitest';
import { layBricks, listBricks, Masonry } from 'worldloom/masonry';
import { ChunkWriter } from '../../src/masonry/bricks/chunk-writer.js';
import { BRICK, CHUNK, CUTTER, RUN } from '../../src/masonry/bricks/layout.js';
import { unpackBrick } from '../../src/masonry/bricks/list.js';
import { deviceOf } from '../../src/three/culling/raw-gpu.js';
import { BrickBuffer } from '../../src/three/masonry/brick-buffer.js';
import { rotated } from '../../src/values/rotations.js';
import { gpuTest, openRenderer, randomOf } from '../three/culling/support.js';
import { openSite, readWords } from '../three/masonry/support.js';
import { randomHouse, randomSite, randomWall } from './random-buildings.js';

const MILLIMETRE = 0.001;
const SITES = 5;
const SIGNS = [-1, 1].flatMap((x) => [-1, 1].flatMap((y) => [-1, 1].map((z) => [x, y, z])));

const chunksOf = (masonry) => masonry.parts().flatMap(({ chunks }) => chunks);
const byId = (bricks) => new Map(bricks.map((brick) => [brick.id, brick]));

/** The chunks' records, one after another, from the compute shader. */
async function layOnGpu(device, chunks) {
  const store = new BrickBuffer(device);
  let end = 0;
  const placed = chunks.map((chunk) => {
    end += chunk.slots;
    return [chunk, end - chunk.slots];
  });
  store.write({ cleared: [], placed }, end);
  return { placed, words: (await readWords(device, store.buffer)).subarray(0, BRICK.words * end) };
}

/** How far the farthest corner is from its twin; Infinity unless both exist and look the same. */
function apart(a, b) {
  if (!a || !b) return a === b ? 0 : Infinity;
  if (['form', 'color', 'hue', 'brightness'].some((name) => a[name] !== b[name])) return Infinity;
  let farthest = 0;
  for (const [x, y, z] of SIGNS) {
    const [p, q] = [a, b].map(({ rotation, halfExtents: h }) => rotated(rotation, [x * h[0], y * h[1], z * h[2]]));
    const gap = (axis) => a.center[axis] - b.center[axis] + p[axis] - q[axis];
    farthest = Math.max(farthest, Math.hypot(gap(0), gap(1), gap(2)));
  }
  return farthest;
}

function withCuttersGrown(chunk, metres) {
  const words = chunk.words.slice();
  const boxes = new Set<number>();
  for (let run = CHUNK.words; run < CHUNK.words + RUN.words * words[CHUNK.runs]; run += RUN.words)
    for (let at = 0; at < words[run + RUN.cutters]; at++) boxes.add(words[words[run + RUN.cutterList] + at]);
  const floats = new Float32Array(words.buffer);
  for (const box of boxes) for (let axis = 0; axis < 3; axis++) floats[box + CUTTER.half + axis] += metres;
  return { ...chunk, words };
}

/** Whether moving the cuts by a millimetre changes the brick by more than it moves an end that they cut squarely. */
function grazesCut(chunk, id) {
  const [more, less] = [1, -1].map((sign) => byId(listBricks([withCuttersGrown(chunk, sign * MILLIMETRE)])).get(id));
  return apart(more, less) > 10 * MILLIMETRE;
}

describe.each([
  ['by the origin', [0, 0], 0],
  ['20,000 km out', [2e7 + 0.37, -2e7 - 0.11], 100],
  ['where positions wrap around', [2 ** 18, -(2 ** 18)], 200],
])('%s', (_, origin, firstSeed) => {
  gpuTest('the GPU lays the bricks that the CPU does, by id and within 1 mm at every corner', async () => {
    const device = deviceOf((await openRenderer()).renderer);
    const tally = { bricks: 0, split: 0, grazing: 0, forms: new Set() };
    for (let seed = firstSeed; seed < firstSeed + SITES; seed++) {
      const { placed, words } = await layOnGpu(device, chunksOf(randomSite(seed, origin).masonry));
      for (const [chunk, first] of placed) {
        const cpu = byId(listBricks([chunk]));
        const gpu = byId(
          Array.from({ length: chunk.slots }, (_, at) => unpackBrick(words, first + at, chunk) ?? []).flat(),
        );
        for (const id of new Set([...cpu.keys(), ...gpu.keys()])) {
          tally.bricks++;
          tally.split += Number(/\.\d+$/.test(id));
          tally.forms.add(cpu.get(id)?.form ?? 'brick');
          if (apart(cpu.get(id), gpu.get(id)) <= MILLIMETRE) continue;
          expect(grazesCut(chunk, id), `seed ${seed}: ${id} is ${apart(cpu.get(id), gpu.get(id))} m off`).toBe(true);
          tally.grazing++;
        }
      }
    }
    expect(tally.bricks).toBeGreaterThan(30_000);
    expect(tally.split).toBeGreaterThan(0);
    expect(tally.forms.size).toBe(4);
    expect(tally.grazing / tally.bricks).toBeLessThan(1e-3);
  });
});

gpuTest('more chunks than one dispatch has workgroups are all laid', async () => {
  const writer = new ChunkWriter();
  for (let at = 0; at < 70_000; at++) {
    writer.begin({ id: `${at}`, origin: [at, 0, 0] });
    writer.row({
      seed: at,
      color: at % 16,
      form: 'brick',
      from: 0,
      to: 0.5,
      y: 0,
      height: 0.25,
      offset: 0,
      depth: 0.25,
    });
  }
  const chunks = writer.finish();
  const { words } = await layOnGpu(deviceOf((await openRenderer()).renderer), chunks);
  expect(chunks.length).toBe(70_000);
  expect(Buffer.from(words.slice().buffer).equals(Buffer.from(layBricks(chunks).buffer))).toBe(true);
});

/** Each brick's record as text, in an order that does not depend on its slot. */
function recordsIn(words) {
  const records = [];
  for (let at = 0; at < words.length; at += BRICK.words) {
    const record = words.subarray(at, at + BRICK.words);
    if (record.some(Boolean)) records.push(record.join());
  }
  return records.sort();
}

for (const seed of [1, 2]) {
  gpuTest(`seed ${seed}: after random edits and growth, the buffer holds what a fresh build does`, async () => {
    const { masonry, view, renderer, camera } = await openSite({ brickDistance: 500 });
    const [device, random, sizes] = [deviceOf(renderer), randomOf(seed), new Set()];
    const { store, slots } = view.parts.bricks;
    const buildings = new Map();
    for (let step = 1; step <= 36; step++) {
      const [id, place] = [`b${Math.floor(random(0, 5))}`, [random(-30, 30), random(-30, 30)]];
      const old = buildings.get(id);
      if (old && random() < 0.25) buildings.delete(id);
      else if (old?.through && random() < 0.7) buildings.set(id, { ...old, through: old.through.with(0, place) });
      else buildings.set(id, (random() < 0.6 ? randomWall : randomHouse)(100 * seed + step, place));
      if (buildings.has(id)) masonry.set(id, buildings.get(id));
      else masonry.delete(id);
      if (step % 3 !== 1) view.update(camera);
      sizes.add(store.buffer.size);
      if (step % 12 !== 0) continue;
      const fresh = new Masonry();
      for (const [name, building] of buildings) fresh.set(name, building);
      const held = await readWords(device, store.buffer);
      const wanted = recordsIn((await layOnGpu(device, chunksOf(fresh))).words);
      expect(recordsIn(held).join('\n') === wanted.join('\n')).toBe(true);
      expect(wanted.length).toBeGreaterThan(1000);
      expect(held.findLastIndex(Boolean)).toBeLessThan(BRICK.words * slots.end);
    }
    expect(sizes.size).toBeGreaterThan(2);
  });
}

gpuTest('moving one point of a long wall dispatches only the chunks that differ, and a still frame none', async () => {
  const { masonry, view, renderer, camera } = await openSite({ brickDistance: 1000 });
  const through = Array.from({ length: 40 }, (_, at) => [8 * at, at % 2]);
  masonry.set('wall', { type: 'wall', through });
  masonry.set('house', { type: 'house', center: [160, -20] });
  view.update(camera);
  const before = chunksOf(masonry);

  const device = deviceOf(renderer);
  const [dispatched, { createCommandEncoder }] = [[], device];
  device.createCommandEncoder = (...given) => {
    const encoder = createCommandEncoder.apply(device, given);
    const { beginComputePass } = encoder;
    encoder.beginComputePass = (...options) => {
      const pass = beginComputePass.apply(encoder, options);
      const { dispatchWorkgroups } = pass;
      pass.dispatchWorkgroups = (count) => dispatchWorkgroups.call(pass, dispatched.push(count) && count);
      return pass;
    };
    return encoder;
  };
  view.update(camera);
  expect(dispatched).toEqual([]);
  masonry.set('wall', { type: 'wall', through: through.with(20, [160, 3]) });
  view.update(camera);
  const known = new Set(before.map(({ id, words }) => `${id} ${words}`));
  const changed = chunksOf(masonry).filter(({ id, words }) => !known.has(`${id} ${words}`));
  expect(dispatched).toEqual([changed.length]);
  expect(changed.length).toBeGreaterThan(0);
  expect(changed.length).toBeLessThan(before.length / 6);
});
