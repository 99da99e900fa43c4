// Blades of grass and flowers around the camera. They stand on a picture of the ground that the GPU takes from above,
// so they cost the main thread nothing, and keep off whatever lies on the ground.

import {
  attribute,
  cameraViewMatrix,
  float,
  hash,
  instanceIndex,
  mix,
  output,
  positionGeometry,
  positionWorld,
  renderGroup,
  smoothstep,
  texture,
  uniform,
  vec2,
  vec3,
  vec4,
} from 'three/tsl';
import {
  BufferAttribute,
  DoubleSide,
  Group,
  HalfFloatType,
  InstancedBufferGeometry,
  InstancedMesh,
  type Material,
  Mesh,
  MeshLambertNodeMaterial,
  NoBlending,
  type Node,
  NodeMaterial,
  type Object3D,
  OrthographicCamera,
  RenderTarget,
  Vector3,
  Vector4,
  type WebGPURenderer,
} from 'three/webgpu';
import { Random } from '../../math/random.js';
import type { Land } from '../../values/land.js';
import { GpuInstances } from '../culling/gpu-instances.js';
import { GRASS_LAYER } from '../layers.js';
import { type Air, PERIOD, rgb } from './air.js';
import { isGrassy } from './ground-cover.js';
import { groundAt } from './ground-material.js';
import type { Sight } from './sight.js';
import { gust } from './wind.js';

/** Metres from the camera to the last blade. */
export const GRASS_REACH = 64;
/** As good as opaque, but it tells later passes not to outline every blade. */
export const BLADE_ALPHA = 0.99;
const SURVEY_SIZE = 512;
/** Tufts along the side of a layer. */
const TUFTS = 128;
/** A dense layer of fine blades near by, over a sparse one of broad blades. */
const LAYERS = [
  { cell: 0.25, blades: 7, width: 0.017 },
  { cell: 1, blades: 14, width: 0.04 },
];

/** Each corner's offset from its root in `position`; in `blade`, the root's x and z and the share of the way up (2 for a flower). */
function tuftGeometry({ cell, blades, width }: (typeof LAYERS)[number]): InstancedBufferGeometry {
  const random = new Random(0, 'tuft');
  const positions: number[] = [];
  const roots: number[] = [];
  for (let blade = 0; blade < blades; blade++) {
    const [x, z] = [random.between(-0.6, 0.6) * cell, random.between(-0.6, 0.6) * cell];
    const turn = 2.4 * blade;
    const [across, along] = [Math.cos(turn) * width, Math.sin(turn) * width];
    const tip = [random.between(-0.11, 0.11), random.between(0.16, 0.34), random.between(-0.11, 0.11)];
    positions.push(-across, -0.03, -along, across, -0.03, along, ...tip);
    roots.push(x, z, 0, x, z, 0, x, z, 1);
    for (const corner of blade === 0 ? [0, 1, 2, 0, 2, 3, 0, 3, 4] : []) {
      const [right, back] = [Math.cos(0.4 * Math.PI * corner), Math.sin(0.4 * Math.PI * corner)];
      positions.push(0.03 * right, 0.024 * back, 0.02 * back);
      roots.push(x, z, 2);
    }
  }
  const geometry = new InstancedBufferGeometry();
  geometry.setAttribute('position', new BufferAttribute(Float32Array.from(positions), 3));
  geometry.setAttribute('blade', new BufferAttribute(Float32Array.from(roots), 3));
  geometry.setAttribute(
    'normal',
    new BufferAttribute(
      Float32Array.from(positions, (_, at) => Number(at % 3 === 1)),
      3,
    ),
  );
  geometry.instanceCount = TUFTS * TUFTS;
  return geometry;
}

/** A stand-in would pile up at the origin all instances that their own material places. */
function liesOnGround(object: Object3D): object is Mesh {
  const isInstanced = object instanceof InstancedMesh || object.parent instanceof GpuInstances;
  return object instanceof Mesh && !isInstanced && !(object.geometry instanceof InstancedBufferGeometry);
}

export class Grass extends Group {
  /** Red, green, how much grass there is, and the height above `centre`. */
  private readonly survey = new RenderTarget(SURVEY_SIZE, SURVEY_SIZE, { type: HalfFloatType });
  private readonly centre = uniform(new Vector3()).setGroup(renderGroup);
  /** Where ground is shown, less a margin in which the picture blends with its background. */
  private readonly limits = uniform(new Vector4()).setGroup(renderGroup);
  private readonly above = new OrthographicCamera(
    -GRASS_REACH,
    GRASS_REACH,
    GRASS_REACH,
    -GRASS_REACH,
    0,
    4 * GRASS_REACH,
  );
  private readonly ofGround = new NodeMaterial();
  private readonly ofOthers = new NodeMaterial();
  private readonly blueToGreen: number;
  /** All that the last picture hung on. */
  private pictured: number[] = [];

  constructor(
    private readonly air: Air,
    land: Land,
  ) {
    super();
    const [, green, blue] = land.cover.kinds.find(isGrassy)?.color ?? [0, 1, 0];
    this.blueToGreen = blue / Math.max(green, 1e-3);
    const { color, grass } = groundAt(air, land);
    const height = positionWorld.y.sub(this.centre.y);
    this.ofGround.fragmentNode = vec4(color.rg, grass, height);
    this.ofOthers.fragmentNode = vec4(0, 0, 0, height);
    for (const material of [this.ofGround, this.ofOthers])
      Object.assign(material, { blending: NoBlending, fog: false });
    this.above.layers.enable(GRASS_LAYER);
    this.above.rotation.x = -Math.PI / 2;
    for (const layer of LAYERS) {
      const mesh = new Mesh(tuftGeometry(layer), this.bladeMaterial(layer.cell));
      this.add(Object.assign(mesh, { frustumCulled: false, receiveShadow: true }));
    }
  }

  private bladeMaterial(cell: number): Material {
    const { air, centre } = this;
    const blade = attribute<'vec3'>('blade', 'vec3');
    const index = float(instanceIndex);
    const spot = vec2(index.mod(TUFTS), index.div(TUFTS).floor())
      .sub(TUFTS / 2)
      .mul(cell)
      .add(centre.xz)
      .toVar();
    const id = air
      .place(vec3(spot.x, 0, spot.y))
      .xz.div(cell)
      .round()
      .mod(PERIOD / cell)
      .toVar();
    const luck = (salt: number): Node<'float'> =>
      hash(
        hash(id.x.add(salt * 65536))
          .mul(4e6)
          .add(id.y),
      );
    const turn = luck(0)
      .mul(2 * Math.PI)
      .toVar();
    const turned = (flat: Node<'vec2'>): Node<'vec2'> =>
      flat.mul(turn.cos()).add(vec2(flat.y.negate(), flat.x).mul(turn.sin()));
    const root = spot.add(turned(blade.xy)).toVar();
    const surveyed = (x: number, z: number): Node<'vec4'> =>
      texture(
        this.survey.texture,
        root
          .add(vec2(x, z))
          .sub(centre.xz)
          .div(2 * GRASS_REACH)
          .add(0.5),
        0,
      );
    const ground = surveyed(0, 0).toVar();
    const foot = vec3(root.x, ground.w.add(centre.y), root.y).toVar();

    const margin = root.sub(this.limits.xy).min(this.limits.zw.sub(root));
    const onGround = margin.x.min(margin.y).sign().max(0);
    const reach = (TUFTS / 2) * cell - 1.5;
    const patches = air.billow(air.place(foot).xz, 43, 0).toVar();
    const near = smoothstep(0.45 * reach, reach, foot.distance(air.eye))
      .oneMinus()
      .mul(onGround);
    const size = near
      .mul(smoothstep(0.55, 0.95, ground.z))
      .mul(patches.x.mul(1.6).add(luck(1).mul(0.5)).add(0.65).max(0.3))
      .toVar();
    const isFlower = blade.z.greaterThan(1.5);
    const blooms = luck(2).lessThan(smoothstep(0.02, 0.22, patches.w).mul(0.45).add(0.015));
    const corner = isFlower
      .select(blooms.select(positionGeometry, vec3(0)).add(vec3(0, 0.3, 0)), positionGeometry)
      .toVar();
    const flat = turned(corner.xz).add(gust(air, foot, luck(1)).mul(blade.z.min(1)).mul(0.06));

    const material = new MeshLambertNodeMaterial({ name: 'grass', side: DoubleSide });
    material.positionNode = vec3(flat.x, corner.y, flat.y).mul(size).add(foot);
    const tipTint = mix(vec3(0.9, 1.05, 1.2), vec3(1.9, 1.5, 1.3), luck(3).mul(0.7).add(patches.x).add(0.1));
    const leaf = vec3(ground.xy, ground.y.mul(this.blueToGreen)).mul(mix(vec3(0.7, 0.78, 0.9), tipTint, blade.z));
    const petal = patches.y
      .add(luck(3).mul(0.2))
      .greaterThan(0.13)
      .select(vec3(rgb('#ffd94a')), vec3(rgb('#fffaf0')));
    material.colorNode = isFlower.select(petal, leaf).toVarying();
    // Lit as the ground beneath is, so that no ring shows where the blades end.
    const normal = vec3(ground.w.sub(surveyed(0.3, 0).w), 0.3, ground.w.sub(surveyed(0, 0.3).w)).normalize();
    material.normalNode = cameraViewMatrix.mul(vec4(normal, 0)).xyz.toVarying();
    material.outputNode = vec4(output.rgb, BLADE_ALPHA);
    return material;
  }

  /** Pictures the ground, and the meshes that lie on it, from above the camera. */
  follow(renderer: WebGPURenderer, view: Object3D, { eye, origin, tiles, extent: { min, max } }: Sight): void {
    // On whole metres of the world, so that every tuft keeps its place.
    this.centre.value.copy(eye).add(origin).round().sub(origin);
    this.limits.value.set(min.x + 0.2, min.z + 0.2, max.x - 0.45, max.z - 0.45);
    this.above.position.copy(this.centre.value).y += 2 * GRASS_REACH;
    const grounds = new Set<Object3D>(tiles.map(({ mesh }) => mesh));
    if (!this.hasChanged(view, origin)) return;
    const drawObject = renderer.getRenderObjectFunction();
    renderer.setRenderObjectFunction((object, scene, camera, geometry, material, ...rest) => {
      const standIn = grounds.has(object) ? this.ofGround : this.ofOthers;
      if (material.depthWrite && liesOnGround(object))
        renderer.renderObject(object, scene, camera, geometry, standIn, ...rest);
    });
    renderer.setRenderTarget(this.survey);
    renderer.render(view, this.above);
    renderer.setRenderObjectFunction(drawObject);
  }

  /** The next `follow` takes a new picture in any case. */
  outdate(): void {
    this.pictured = [];
  }

  private hasChanged(view: Object3D, origin: Vector3): boolean {
    const now = [...this.centre.value, ...origin];
    view.traverseVisible((object) => {
      if (!liesOnGround(object)) return;
      const { id, attributes, index, drawRange } = object.geometry;
      const { x, y, z } = object.position;
      now.push(
        id,
        x,
        y,
        z,
        drawRange.count,
        index?.version ?? 0,
        (attributes.position as BufferAttribute)?.version ?? 0,
      );
    });
    const before = this.pictured;
    this.pictured = now;
    return now.length !== before.length || now.some((value, at) => value !== before[at]);
  }

  override dispose(): void {
    for (const { geometry, material } of this.children as Mesh<InstancedBufferGeometry, Material>[]) {
      geometry.dispose();
      material.dispose();
    }
    for (const part of [this.survey, this.ofGround, this.ofOthers]) part.dispose();
    this.removeFromParent();
  }
}
