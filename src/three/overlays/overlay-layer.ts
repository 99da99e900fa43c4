import {
  type BufferAttribute,
  type Camera,
  Group,
  type InstancedMesh,
  type LineSegments,
  type Material,
  Matrix4,
  type Mesh,
  Vector3,
} from 'three';

/** The share of its distance, or of an orthographic picture's height, by which an overlay is drawn nearer. */
const DEPTH_BIAS = 0.01;

/** A mesh to draw over, and how to make what is drawn. */
export interface Subject {
  readonly mesh: Mesh;
  trace(material: Material): Mesh | LineSegments;
}

/** Changes when a mesh is stitched again or moves with the origin. */
export function versionOf(mesh: Mesh): string {
  const { index, attributes } = mesh.geometry;
  return `${(attributes.position as BufferAttribute).version}/${index?.version}`;
}

/** One kind of overlay: an object for each subject, kept until the subject changes or goes. */
export class OverlayLayer extends Group {
  private readonly traced = new Map<Mesh, { version: string; object: Mesh | LineSegments }>();

  constructor(
    name: string,
    private readonly material: Material,
    private readonly order: number,
  ) {
    super();
    this.name = name;
  }

  show(subjects: readonly Subject[]): void {
    const wanted = new Set(subjects.map(({ mesh }) => mesh));
    for (const [mesh, { version, object }] of this.traced) {
      if (wanted.has(mesh) && version === versionOf(mesh)) continue;
      this.traced.delete(mesh);
      object.removeFromParent();
      object.geometry.dispose();
      object.dispose();
    }
    for (const { mesh, trace } of subjects) {
      const object = this.traced.get(mesh)?.object ?? this.adopt(mesh, trace(this.material));
      if ('isInstancedMesh' in mesh) (mesh as InstancedMesh).getMatrixAt(0, object.matrix);
      else object.matrix.copy(mesh.matrix);
      object.matrixWorldNeedsUpdate = true;
    }
  }

  override dispose(): void {
    this.show([]);
    this.material.dispose();
    super.dispose();
  }

  private adopt(mesh: Mesh, object: Mesh | LineSegments): Mesh | LineSegments {
    object.renderOrder = this.order;
    object.matrixAutoUpdate = false;
    object.raycast = (): void => {};
    object.onBeforeRender = (_renderer, _scene, camera): void => {
      object.matrixWorld.multiplyMatrices(this.matrixWorld, object.matrix).premultiply(towardsEye(camera));
    };
    this.traced.set(mesh, { version: versionOf(mesh), object });
    this.add(object);
    return object;
  }
}

/** Moves each point along its line of sight, so only its depth changes. A polygon offset would not apply to lines. */
function towardsEye(camera: Camera): Matrix4 {
  if ('isPerspectiveCamera' in camera) {
    const eye = new Vector3().setFromMatrixPosition(camera.matrixWorld);
    const scale = 1 - DEPTH_BIAS;
    return new Matrix4().makeScale(scale, scale, scale).setPosition(eye.multiplyScalar(DEPTH_BIAS));
  }
  const height = 2 / camera.projectionMatrix.elements[5];
  return new Matrix4().setPosition(
    new Vector3().setFromMatrixColumn(camera.matrixWorld, 2).setLength(DEPTH_BIAS * height),
  );
}
