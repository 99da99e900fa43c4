// Flies over an endless world as a user's page would, and reports what it saw.
import { WebGLRenderer } from 'three';
import * as THREE from 'three/webgpu';
import { parseWorld } from 'worldloom';
import { WorldView } from 'worldloom/three';

// Rough, so that any crack is wide, and with a cell size that f32 cannot hold.
const WORLD = `
version: 1
seed: 11
nodes:
  hills: { type: noise, wavelength: 400, octaves: 7, persistence: 0.6, amplitude: 60 }
  ground: { type: terrain, height: hills, cellSize: 1.7, seaLevel: -10 }
  slab: { type: grid-mesh, size: 3, subdivisions: 12, height: hills }
  woods: { type: scatter, land: ground, spacing: 45, assets: [pine, slab, { file: crate.glb }], floats: { phase: [0, 1] } }
`;
const [WIDTH, HEIGHT] = [320, 180];

async function openRenderer(backEnd) {
  const target = new THREE.RenderTarget(WIDTH, HEIGHT);
  if (backEnd === 'classic') {
    const renderer = new WebGLRenderer({ alpha: true });
    const pixels = new Uint8Array(4 * WIDTH * HEIGHT);
    renderer.setSize(WIDTH, HEIGHT);
    const gl = renderer.getContext();
    const read = () => {
      gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      return pixels;
    };
    return { renderer, read, name: 'classic' };
  }
  const renderer = new THREE.WebGPURenderer({ forceWebGL: backEnd === 'webgl2' });
  await renderer.init();
  renderer.setRenderTarget(target);
  const read = () => renderer.readRenderTargetPixelsAsync(target, 0, 0, WIDTH, HEIGHT);
  return { renderer, read, name: renderer.backend.isWebGPUBackend ? 'webgpu' : 'webgl2' };
}

function makeScene(view) {
  const sun = new THREE.DirectionalLight();
  sun.castShadow = true;
  sun.shadow.mapSize.set(64, 64);
  return new THREE.Scene().add(view, sun, new THREE.AmbientLight());
}

/** Gives every tile back the triangles that it had before it was stitched. */
function unstitch(view) {
  for (const { mesh, lattice } of view.tiles) {
    const columns = lattice.x.count;
    const { index } = mesh.geometry;
    for (let cell = 0; cell < index.count / 6; cell++) {
      const a = cell + Math.floor(cell / (columns - 1));
      index.array.set([a, a + columns, a + 1, a + 1, a + columns, a + columns + 1], 6 * cell);
    }
    index.needsUpdate = true;
  }
}

/** Makes three.js send every instance buffer again, whole. */
function reupload(view) {
  for (const object of view.children.filter((child) => child.isInstancedMesh)) {
    for (const buffer of [object.instanceMatrix, object.geometry.attributes.instanceAnchor.data]) {
      buffer.clearUpdateRanges();
      buffer.needsUpdate = true;
    }
  }
}

function generatedHere(world) {
  return [...world.work.values()].reduce((sum, work) => sum + work.computed + work.reused, 0);
}

globalThis.load = async () => {
  const view = new WorldView(await parseWorld(WORLD), { workers: 1, viewDistance: 200 });
  await view.settle(new THREE.PerspectiveCamera());
  return view.stats;
};

globalThis.fly = async (backEnd) => {
  const { renderer, read, name } = await openRenderer(backEnd);
  renderer.setClearColor(0, 0);
  renderer.shadowMap.enabled = true;
  const world = await parseWorld(WORLD);
  const view = new WorldView(world, { workers: 2, viewDistance: 1700, tileCells: 16, cullDistances: { plant: 400 } });
  const scene = makeScene(view);
  // Every ray goes down steeply enough to meet the ground within the view distance.
  const camera = new THREE.PerspectiveCamera(50, WIDTH / HEIGHT, 1, 3000);
  camera.position.set(2e7, 75, -1e7);
  camera.rotation.set(-0.62, -1.2, 0, 'YXZ');
  const report = { name, frames: 0, streaming: 0, holes: 0, shifts: 0, levels: 0, memory: [] };
  view.addEventListener('originshift', () => report.shifts++);
  view.addEventListener('error', ({ error }) => console.error(error));

  const draw = async () => {
    await new Promise(requestAnimationFrame);
    renderer.render(scene, camera);
    return (await read()).slice();
  };
  // The background has no alpha, so it is also found where it shows through water.
  const countHoles = async () => (await draw()).filter((value, at) => at % 4 === 3 && value < 255).length;
  const weigh = async () => {
    await view.settle(camera);
    report.holes += await countHoles();
    // Array buffers are swept some time after a collection.
    let heap = Infinity;
    for (let pass = 0; pass < 4; pass++) {
      await globalThis.gc({ type: 'major', execution: 'async' });
      await new Promise((resolve) => setTimeout(resolve, 100));
      heap = Math.min(heap, performance.memory.usedJSHeapSize);
    }
    const { geometries, total = 0, programs = renderer.info.programs.length } = renderer.info.memory;
    report.memory.push({ ...view.stats, geometries, gpu: total, programs, heap });
  };

  await view.settle(camera);
  for (let leg = 0; leg < 4; leg++) {
    for (let frame = 0; frame < 25; frame++) {
      camera.position.x += 25;
      camera.position.z -= 9;
      view.update(camera);
      report.frames++;
      report.streaming += view.stats.pending > 0 ? 1 : 0;
      report.levels = Math.max(report.levels, new Set(view.tiles.map(({ tile }) => tile.level)).size);
      report.holes += await countHoles();
    }
    await weigh();
  }

  const patched = await draw();
  reupload(view);
  report.staleBytes = (await draw()).filter((value, at) => value !== patched[at]).length;
  report.textured = view.children.some(({ material }) => material.map?.image instanceof ImageBitmap);
  unstitch(view);
  report.holesUnstitched = await countHoles();
  report.generatedHere = generatedHere(world);
  view.dispose();
  report.geometriesLeft = renderer.info.memory.geometries;
  return report;
};
