import {
  Fn,
  float,
  If,
  normalWorld,
  positionWorld,
  renderGroup,
  shadow,
  smoothstep,
  texture,
  uniform,
  vec2,
} from 'three/tsl';
import {
  AmbientLight,
  type Camera,
  type DepthTexture,
  DirectionalLight,
  Group,
  HemisphereLight,
  Matrix4,
  type Node,
  ShadowNodeMaterial,
  Sphere,
  Vector3,
  Vector4,
} from 'three/webgpu';
import { clamp } from '../../math/scalar.js';
import type { Air } from './air.js';
import type { Daylight } from './daylight.js';
import type { Sight } from './sight.js';
import { cloudShadow } from './sky.js';

const CASCADES = 3;
/** The most that one cascade should reach beyond the last. */
const CASCADE_RATIO = 5;
/** Metres, for a camera near the ground. */
const FARTHEST_SHADOWS = 4000;
const TAPS = 12;
/** In texels. */
const SOFTNESS = 2.2;
const UP = new Vector3(0, 1, 0);

/** A fixed spiral of taps: three's own filter turns its taps per pixel, which leaves grain. */
function softFilter(mapSize: number): unknown {
  return ({ depthTexture, shadowCoord }: { depthTexture: DepthTexture; shadowCoord: Node<'vec3'> }): Node<'float'> => {
    let sum: Node<'float'> = float(0);
    for (let tap = 0; tap < TAPS; tap++) {
      const radius = (SOFTNESS * Math.sqrt((tap + 0.5) / TAPS)) / mapSize;
      const at = shadowCoord.xy.add(vec2(radius * Math.cos(2.4 * tap), radius * Math.sin(2.4 * tap)));
      sum = sum.add(texture(depthTexture, at).compare(shadowCoord.z).x);
    }
    return sum.div(TAPS);
  };
}

/** One shadow map, which covers a sphere of the scene. */
class Cascade {
  readonly light = new DirectionalLight();
  /** The centre and the radius; a radius of zero while it is not needed. */
  readonly sphere = uniform(new Vector4()).setGroup(renderGroup);
  readonly node: ReturnType<typeof shadow>;

  constructor(private readonly mapSize: number) {
    this.light.shadow.mapSize.setScalar(mapSize);
    this.light.shadow.autoUpdate = false;
    Object.assign(this.light.shadow, { filterNode: softFilter(mapSize) });
    this.node = shadow(this.light);
  }

  /** Sizes come in steps and places in whole texels of the world, so shadows keep still as the camera moves. */
  cover(wanted: Sphere, toLight: Vector3, origin: Vector3): void {
    const radius = 2 ** (Math.ceil(6 * Math.log2(wanted.radius)) / 6);
    const texel = (2 * radius) / this.mapSize;
    const turn = new Matrix4().lookAt(toLight, new Vector3(), UP);
    const centre = wanted.center.clone().add(origin).applyMatrix4(turn.clone().transpose());
    centre.divideScalar(texel).round().multiplyScalar(texel).applyMatrix4(turn).sub(origin);
    // Hills well outside the sphere still shade it.
    const behind = 2 * radius + Math.min(40 * radius, 600);
    const { light } = this;
    light.position.copy(centre).addScaledVector(toLight, behind);
    light.target.position.copy(centre);
    light.updateMatrixWorld();
    light.target.updateMatrixWorld();
    Object.assign(light.shadow.camera, {
      left: -radius,
      right: radius,
      top: radius,
      bottom: -radius,
      near: 0,
      far: behind + radius,
    });
    light.shadow.camera.updateProjectionMatrix();
    light.shadow.normalBias = 1.6 * texel;
    light.shadow.bias = (-0.5 * texel) / (behind + radius);
    light.shadow.needsUpdate = true;
    this.sphere.value.set(centre.x, centre.y, centre.z, radius);
  }
}

/** The least sphere around the part of the camera's view between two distances. */
function sliceSphere(camera: Camera, eye: Vector3, near: number, far: number): Sphere {
  const [across, up] = [camera.projectionMatrix.elements[0], camera.projectionMatrix.elements[5]];
  const spread = 1 / across ** 2 + 1 / up ** 2;
  const middle = Math.min(((near + far) / 2) * (1 + spread), 0.7 * far + 0.3 * near);
  const radius = Math.sqrt((far - middle) ** 2 + Math.min(spread, 1) * far ** 2 * 0.8);
  return new Sphere(camera.getWorldDirection(new Vector3()).multiplyScalar(middle).add(eye), radius);
}

/** The colours of light where they vary from place to place, as they do around a planet. */
export interface LocalLight {
  direct: Node<'vec3'>;
  fill: Node<'vec3'>;
}

/** The sun or moon with cascaded shadows, and the fill from the sky. They light the user's own objects too. */
export class Sun extends Group {
  private readonly direct = new DirectionalLight();
  private readonly fill = new HemisphereLight();
  private readonly cascades: Cascade[];

  constructor(
    private readonly air: Air,
    mapSize: number,
    private readonly local?: LocalLight,
  ) {
    super();
    this.cascades = Array.from({ length: mapSize > 0 ? CASCADES : 0 }, () => new Cascade(mapSize));
    this.direct.castShadow = mapSize > 0;
    Object.assign(this.direct.shadow, { shadowNode: this.shadowNode() });
    if (local) Object.assign(this.direct, { colorNode: local.direct });
    this.add(this.direct, local ? Object.assign(new AmbientLight(), { colorNode: local.fill }) : this.fill);
  }

  private shadowNode(): Node<'float'> {
    return Fn(({ material }) => {
      // Named before the branches, so that no branch owns them.
      const place = positionWorld.toVar();
      normalWorld.toVar();
      const lit = float(0).toVar();
      const left = float(1).toVar();
      for (const { sphere, node } of this.cascades) {
        const inside = smoothstep(0.85, 0.99, place.distance(sphere.xyz).div(sphere.w.max(1e-9))).oneMinus();
        const share = inside.mul(left).toVar();
        If(share.greaterThan(0), () => {
          lit.addAssign(share.mul(float(node as unknown as Node<'float'>)));
          left.subAssign(share);
        });
      }
      // Clouds shade the world, but not the table that a model stands on.
      return lit.add(left).mul(material instanceof ShadowNodeMaterial || this.local ? 1 : cloudShadow(this.air));
    })();
  }

  aim(toLight: Vector3): void {
    this.direct.position.copy(toLight);
  }

  setDaylight({ toLight, light, fill, bounce }: Daylight): void {
    this.aim(toLight);
    this.direct.color.copy(light);
    this.fill.color.copy(fill);
    this.fill.groundColor.copy(bounce);
  }

  /** Spreads the cascades over what the camera can see, and uses no more of them than that needs. */
  follow(camera: Camera, { eye, origin, near, far: farthest, whole }: Omit<Sight, 'tiles' | 'extent'>): void {
    const far = Math.min(farthest, Math.max(FARTHEST_SHADOWS, 20 * near));
    const start = clamp(near, 9, far / 2);
    const count = Math.min(Math.ceil(Math.log(far / start) / Math.log(CASCADE_RATIO)), this.cascades.length);
    const split = (index: number): number => (index === 0 ? near : start * (far / start) ** (index / count));
    let covered = false;
    this.cascades.forEach((cascade, index) => {
      cascade.sphere.value.w = 0;
      if (covered || index >= count) return;
      const slice = sliceSphere(camera, eye, split(index), split(index + 1));
      covered = whole !== undefined && whole.radius < 1.25 * slice.radius;
      const sphere = covered && whole ? new Sphere(whole.center, 1.15 * whole.radius) : slice;
      cascade.cover(sphere, this.direct.position, origin);
    });
  }

  /** Casts no shadows until `follow` is next called. */
  rest(): void {
    for (const { sphere } of this.cascades) sphere.value.w = 0;
  }

  override dispose(): void {
    for (const { node } of this.cascades) node.dispose();
    this.direct.dispose();
    this.removeFromParent();
  }
}
