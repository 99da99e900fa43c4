import { PerspectiveCamera, Raycaster, Scene, Timer, Vector2, WebGPURenderer } from 'three/webgpu';
import { parseWorld } from 'worldloom';
import { Overlays, type Picked, type ViewStats, WorldView } from 'worldloom/three';
import { Look } from 'worldloom/three/look';
import endless from '../../endless.yaml?raw';
import { bindKeys } from './keys.js';
import { element, showRows } from './panel.js';
import { Walker } from './walker.js';

/** Seconds. A stalled frame must not throw the walker far ahead. */
const LONGEST_STEP = 0.25;

async function start(query: URLSearchParams): Promise<void> {
  const renderer = await new WebGPURenderer({ forceWebGL: query.has('webgl') }).init();
  const camera = new PerspectiveCamera(60, 1, 0.3, 10_000);
  const resize = (): void => {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
  };
  addEventListener('resize', resize);
  resize();
  document.body.prepend(renderer.domElement);

  const world = await parseWorld(endless, { seed: query.has('seed') ? Number(query.get('seed')) : undefined });
  const viewDistance = Number(query.get('distance') ?? 4000);
  const view = new WorldView(world, { viewDistance });
  const look = new Look(renderer, new Scene().add(view), view);
  const overlays = new Overlays(view);
  const walker = new Walker(camera, view, renderer.domElement);

  const onProgress = ({ tiles, things }: ViewStats): void => {
    element('loading').textContent = `Weaving the world… ${tiles} tiles, ${things} things`;
  };
  // The first pass finds the ground to stand on, and the second loads what is seen from there.
  await view.settle(camera, { onProgress });
  walker.update(0);
  await view.settle(camera, { onProgress });

  function aim(): Picked | undefined {
    const raycaster = new Raycaster();
    raycaster.setFromCamera(new Vector2(0, 0), camera);
    return view.pick(raycaster);
  }

  renderer.domElement.addEventListener('click', () => {
    if (!walker.controls.isLocked) walker.controls.lock();
    const hit = aim();
    element('caption').textContent = hit ? `${hit.role} ${hit.id}, ${hit.distance.toFixed(0)} m away` : 'The sky';
  });

  bindKeys(walker, look, overlays, () => {
    const hit = aim();
    const cell = overlays.inspect(hit && [hit.point[0], hit.point[2]]);
    const lines = cell?.triangles.map(
      (each) => `Triangle ${each.index}: ${each.vertices.join(' → ')}, ${each.winding}`,
    );
    element('caption').textContent = lines?.join('\n') ?? 'Aim at the ground to inspect it';
  });

  const timer = new Timer();
  renderer.setAnimationLoop(() => {
    const seconds = timer.update().getDelta();
    walker.update(Math.min(seconds, LONGEST_STEP));
    view.update(camera);
    look.render(camera);

    const { tiles, things, pending } = view.stats;
    const position = view.toWorld(camera.position).toArray();
    showRows('stats', [
      ['Position', position.map((metres) => metres.toFixed(1)).join(', ')],
      ['Shown', `${tiles} tiles, ${things} things`],
      ['Pending', String(pending)],
      ['isWebGPUBackend' in renderer.backend ? 'WebGPU' : 'WebGL2', `${(1000 * seconds).toFixed(0)} ms a frame`],
    ]);
    element('loading').hidden = true;
  });
}

start(new URLSearchParams(location.search)).catch((error: Error) => {
  element('loading').textContent = `The world could not be shown. ${error.message}`;
  console.error(error);
});
