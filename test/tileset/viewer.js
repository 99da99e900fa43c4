// A page that shows a tiled world with 3d-tiles-renderer, as docs/large-builds.md does.
import { TilesRenderer } from '3d-tiles-renderer/three';
import {
  Color,
  DirectionalLight,
  HemisphereLight,
  PerspectiveCamera,
  Raycaster,
  Scene,
  Vector3,
  WebGLRenderer,
} from 'three';

const renderer = new WebGLRenderer({ preserveDrawingBuffer: true });
const scene = new Scene();
const sun = new DirectionalLight(0xfff2dd, 2.4);
sun.position.set(-1, 1, 0.5);
scene.add(sun, new HemisphereLight(0xdde8ff, 0x665544, 1.2));
scene.background = new Color(0x0000ff);
document.body.append(renderer.domElement);

/** Draws once all that the view needs has loaded. `probes` are places [x, z], whose highest surfaces it reports. */
export async function show(url, { from, to, size, errorTarget, probes = [] }) {
  renderer.setSize(...size);
  const distance = new Vector3(...from).distanceTo(new Vector3(...to));
  const camera = new PerspectiveCamera(50, size[0] / size[1], distance / 50, distance + 20_000);
  camera.position.set(...from);
  camera.lookAt(...to);
  camera.updateMatrixWorld();
  const tiles = new TilesRenderer(new URL(url, location.href).href);
  tiles.errorTarget = errorTarget ?? tiles.errorTarget;
  tiles.setCamera(camera);
  tiles.setResolutionFromRenderer(camera, renderer);
  tiles.group.rotation.x = -Math.PI / 2;
  scene.add(tiles.group);
  scene.updateMatrixWorld();
  const errors = [];
  tiles.addEventListener('load-error', ({ error }) => errors.push(String(error)));
  for (let quiet = 0; quiet < 5 && errors.length === 0; ) {
    tiles.update();
    await new Promise(requestAnimationFrame);
    const { queued, downloading, parsing } = tiles.stats;
    quiet = tiles.visibleTiles.size > 0 && queued + downloading + parsing === 0 ? quiet + 1 : 0;
  }
  renderer.render(scene, camera);
  const heights = probes.map(
    ([x, z]) => new Raycaster(new Vector3(x, 1000, z), new Vector3(0, -1, 0)).intersectObject(tiles.group)[0]?.point.y,
  );
  const levels = [...tiles.visibleTiles].map(({ content }) => Number(content.uri.split('/')[1]));
  const report = {
    errors,
    levels,
    heights,
    triangles: renderer.info.render.triangles,
    png: renderer.domElement.toDataURL(),
  };
  tiles.dispose();
  return report;
}
