import * as THREE from 'three/webgpu';

export function makeCamera({ width, height, eye, target = [0, 0, 0], orthographic = false }) {
  const aspect = width / height;
  const camera = orthographic
    ? new THREE.OrthographicCamera(-7 * aspect, 9 * aspect, 8, -6, 0.5, 100)
    : new THREE.PerspectiveCamera(50, aspect, 0.5, 5000);
  camera.position.fromArray(eye);
  camera.lookAt(...target);
  camera.updateMatrixWorld();
  return camera;
}

/** Boxes as [x, z, width, height, turn] on ground that is flat, or ripples with slopes of up to `slope`. */
export function makeScene({ boxes = [], slope = 0 }) {
  const material = new THREE.MeshBasicMaterial();
  const cells = slope === 0 ? 1 : 200;
  const ground = new THREE.PlaneGeometry(800, 800, cells, cells).rotateX(-Math.PI / 2);
  const { position } = ground.attributes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    position.setY(vertex, 10 * slope * Math.sin(position.getX(vertex) / 10) * Math.cos(position.getZ(vertex) / 40));
  }
  const scene = new THREE.Scene().add(new THREE.Mesh(ground, material));
  for (const [x, z, width, height, turn] of boxes) {
    const box = new THREE.BoxGeometry(width, height, width).rotateY(turn).translate(x, height / 2, z);
    scene.add(new THREE.Mesh(box, material));
  }
  return scene;
}

/** The depth buffer of a scene, by casting a ray through each pixel. */
export function castDepths(job) {
  const { width, height } = job;
  const camera = makeCamera(job);
  const scene = makeScene(job);
  const caster = new THREE.Raycaster();
  return Array.from({ length: width * height }, (_, pixel) => {
    const x = (((pixel % width) + 0.5) / width) * 2 - 1;
    const y = 1 - ((Math.floor(pixel / width) + 0.5) / height) * 2;
    caster.setFromCamera(new THREE.Vector2(x, y), camera);
    const [hit] = caster.intersectObject(scene);
    return hit ? Math.fround(Math.min(hit.point.project(camera).z / 2 + 0.5, 1)) : 1;
  });
}
