import { Matrix4, PerspectiveCamera, Vector3 } from 'three';
import { onTestFinished } from 'vitest';
import { loadWorld } from 'worldloom';
import { WorldView } from 'worldloom/three';

/** Rough wooded hills by a sea. `more` replaces keys of the document, and `nodes` those of its nodes. */
export function hills(more = {}, nodes = {}) {
  const own = {
    hills: { type: 'noise', wavelength: 300, octaves: 6, amplitude: 40 },
    ground: { type: 'terrain', height: 'hills', cellSize: 2, seaLevel: -8 },
    woods: { type: 'scatter', land: 'ground', spacing: 14, assets: ['pine'], floats: { phase: [0, 1] } },
  };
  const merged = Object.entries({ ...own, ...nodes }).map(([name, node]) => [name, { ...own[name], ...node }]);
  return { version: 1, seed: 3, output: 'woods', nodes: Object.fromEntries(merged), ...more };
}

export function cameraAt(x, y, z) {
  const camera = new PerspectiveCamera();
  camera.position.set(x, y, z);
  return camera;
}

export async function openView(document, options = {}, loadOptions = {}) {
  const view = new WorldView(await loadWorld(document, loadOptions), { workers: 1, ...options });
  onTestFinished(() => view.dispose());
  return view;
}

export async function settledView(document, camera, options = {}, loadOptions = {}) {
  const view = await openView(document, options, loadOptions);
  await view.settle(camera);
  return view;
}

/** What the GPU is given for each shown thing, with its position in world space. */
export function drawnThings(view) {
  const matrix = new Matrix4();
  return view.children
    .filter((object) => object.isInstancedMesh && object.visible)
    .flatMap((object) =>
      Array.from({ length: object.count }, (_, slot) => {
        object.getMatrixAt(slot, matrix);
        const { instanceRandom, instanceAnchor, phase } = object.geometry.attributes;
        return {
          object,
          position: view.toWorld(new Vector3().setFromMatrixPosition(matrix)),
          anchor: view.toWorld(new Vector3().fromBufferAttribute(instanceAnchor, slot)),
          random: instanceRandom.getX(slot),
          phase: phase?.getX(slot),
        };
      }),
    );
}

export function nextFrame() {
  return new Promise((resolve) => setTimeout(resolve, 1));
}

/** The area that meshes cover from above, the least of any one triangle, and the edges that no other triangle shares. */
export function surveySurface(meshes) {
  const open = new Map();
  let area = 0;
  let least = Infinity;
  let repeated = 0;
  for (const { geometry } of meshes) {
    const { array } = geometry.attributes.position;
    const corners = Array.from({ length: array.length / 3 }, (_, at) => array.subarray(3 * at, 3 * at + 3));
    const names = corners.map(String);
    const indices = geometry.index.array.subarray(0, Math.min(geometry.drawRange.count, geometry.index.count));
    for (let at = 0; at < indices.length; at += 3) {
      const triangle = [...indices.subarray(at, at + 3)];
      if (new Set(triangle).size < 3) continue;
      const [a, b, c] = triangle.map((vertex) => corners[vertex]);
      const own = ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2;
      area += own;
      least = Math.min(least, own);
      for (const [side, from] of triangle.entries()) {
        const to = triangle[(side + 1) % 3];
        if (open.delete(`${names[to]} ${names[from]}`)) continue;
        if (open.has(`${names[from]} ${names[to]}`)) repeated++;
        open.set(`${names[from]} ${names[to]}`, [corners[from], corners[to]]);
      }
    }
  }
  return { area, least, repeated, open: [...open.values()] };
}

export function onRim([from, to], [minX, minZ, maxX, maxZ]) {
  const along = (axis, edge) => Math.abs(from[axis] - edge) < 1e-3 && Math.abs(to[axis] - edge) < 1e-3;
  return along(0, minX) || along(0, maxX) || along(2, minZ) || along(2, maxZ);
}
