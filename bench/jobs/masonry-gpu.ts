import { ok } from 'node:assert/strict';
import { DirectionalLight, HemisphereLight, PerspectiveCamera, Scene } from 'three/webgpu';
import { Masonry, type Wall } from 'worldloom/masonry';
import { type Headless, openHeadless } from 'worldloom/render';
import { Culler } from 'worldloom/three/culling';
import { MasonryView } from 'worldloom/three/masonry';
import { type Figure, percentile, type SoloJob } from '../solo.js';
import { rollingGround, town } from '../town.js';

const BRICKS = 1_000_000;
const [WIDTH, HEIGHT] = [960, 540];
const MOST_EDIT_MS = 2;
const [WARM_EDITS, EDITS, ROUNDS] = [800, 800, 3];

async function measure({ renderer, adapter, readPixels }: Headless): Promise<Figure[]> {
  const [masonry, buildings] = [new Masonry({ ground: rollingGround }), town()];
  for (const [id, building] of buildings) masonry.set(id, building);
  const camera = new PerspectiveCamera(60, WIDTH / HEIGHT, 0.3, 1000);
  camera.position.set(9, rollingGround(9, 81) + 1.7, 81);
  camera.lookAt(0, 3, 0);
  const culler = new Culler(renderer);
  /** The milliseconds of `work` on this thread, and from then until the GPU had done it. */
  const time = async (work: () => void): Promise<[cpu: number, gpu: number]> => {
    let cpu = 0;
    const { frame } = await culler.time(() => {
      const start = performance.now();
      work();
      cpu = performance.now() - start;
    });
    return [cpu, frame - cpu];
  };

  // The first round compiles the shader.
  const builds: [number, number][] = [];
  let view = new MasonryView(masonry, { renderer, brickDistance: 0 });
  for (let round = 0; round <= ROUNDS; round++) {
    view.dispose();
    view = new MasonryView(masonry, { renderer, brickDistance: 1000 });
    builds.push(await time(() => view.update(camera)));
  }
  const { bricks, parts, nearParts, chunksLaid } = view.stats;
  ok(bricks >= BRICKS && nearParts === parts, `Only ${bricks} bricks were laid.`);

  const curtain = buildings.get('curtain') as Wall;
  const through = curtain.through.map((point) => [...(point as [number, number])] as [number, number]);
  const edits: [number, number][] = [];
  for (let edit = 0; edit < WARM_EDITS + EDITS; edit++) {
    const before = view.stats.chunksLaid;
    through[(7 * edit) % through.length][1] += Math.floor(edit / through.length) % 2 ? -0.4 : 0.4;
    edits.push(
      await time(() => {
        masonry.set('curtain', { ...curtain, through });
        view.update(camera);
      }),
    );
    ok(view.stats.chunksLaid > before, 'An edit laid nothing.');
  }
  const chunksPerEdit = (view.stats.chunksLaid - chunksLaid) / edits.length;

  // A street in the town, with no shadow maps. The first frames compile shaders and fill the depth pyramid.
  view.brickDistance = 200;
  view.update(camera);
  const scene = new Scene().add(view, new HemisphereLight(), new DirectionalLight());
  const frames = [];
  for (let round = 0; round < 2 + ROUNDS; round++) {
    frames.push(await culler.time(() => culler.render(scene, camera)));
    renderer.updateFrame();
  }
  const [{ instances, early, late }, culled] = [await culler.stats(), await readPixels()];
  const whole = [];
  for (let round = 0; round < 2; round++) whole.push((await culler.time(() => renderer.render(scene, camera))).frame);
  ok(Buffer.from(culled).equals(await readPixels()), 'Culling changed the picture.');
  view.dispose();
  culler.dispose();

  const ms = (name: string, label: string, values: number[], share = 0.5): Figure => {
    return { name, label, unit: 'ms', value: percentile(values, share) };
  };
  const [editCpu, editGpu] = [0, 1].map((side) => edits.slice(WARM_EDITS).map((each) => each[side]));
  const [layCpu, layGpu] = [0, 1].map((side) => builds.slice(1).map((each) => (each[side] * BRICKS) / bricks));
  const culling = frames.slice(2).flatMap((each) => each.culling ?? []);
  const drawing = frames.slice(2).map((each) => each.frame - (each.culling ?? 0));
  return [
    { ...ms('editCpuMs', 'CPU: move a wall point among a million bricks, median', editCpu), most: MOST_EDIT_MS },
    ms('editCpu95Ms', 'CPU: the same, 95th percentile', editCpu, 0.95),
    { name: 'chunksPerEdit', label: 'Chunks laid by that edit', unit: '', value: chunksPerEdit },
    ms('uploadCpuMs', 'CPU: upload the chunks of a million bricks', layCpu),
    ms('layGpuMs', `GPU: lay a million bricks, on ${adapter}`, layGpu),
    ms('editGpuMs', 'GPU: lay that edit', editGpu),
    ...(culling.length > 0 ? [ms('cullGpuMs', 'GPU: cull a street', culling)] : []),
    ms('drawGpuMs', `GPU: draw what is left, at ${WIDTH} x ${HEIGHT}`, drawing),
    ms('drawWholeGpuMs', 'GPU: draw it with no culling', whole.slice(1)),
    { name: 'culledPercent', label: 'Near bricks culled', unit: '%', value: 100 * (1 - (early + late) / instances) },
  ];
}

/** A town of a million bricks, edited and drawn through a MasonryView. */
export const job: SoloJob = {
  async figures(): Promise<Figure[]> {
    const headless = await openHeadless({ width: WIDTH, height: HEIGHT });
    return measure(headless).finally(headless.close);
  },
};
