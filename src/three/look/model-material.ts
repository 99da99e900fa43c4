import {
  attribute,
  diffuseColor,
  float,
  materialColor,
  materialEmissive,
  mix,
  normalView,
  normalViewGeometry,
  normalWorldGeometry,
  positionGeometry,
  positionLocal,
  positionViewDirection,
  positionWorld,
  uniform,
  vec3,
  vec4,
} from 'three/tsl';
import {
  type LightingModelDirectInput,
  type Material,
  MeshStandardMaterial,
  MeshStandardNodeMaterial,
  type Node,
  type NodeBuilder,
  PhysicalLightingModel,
} from 'three/webgpu';
import type { Asset } from '../../values/asset.js';
import type { Mesh } from '../../values/mesh.js';
import { limitMovement, type Movement } from '../culling/cullable.js';
import type { MaterialUse } from '../material-provider.js';
import type { Air } from './air.js';
import { bouncedLight } from './bounce.js';
import { addGrit } from './ground-material.js';
import type { Torchlight } from './torchlight.js';
import { flutter, gust } from './wind.js';

/** Bare metal shows only what it mirrors, and the look has no reflections but the water's. glTF's default is all metal. */
const MOST_METALNESS = 0.15;
/** How far the top of a plant leans in a full gust, as a share of its height. */
const SWAY = 0.028;
/** Metres that leaves tremble on each axis in a full gust. */
const FLUTTER = 0.06;
/** No push is longer than this times the wind: a gust reaches 1, and bobbing adds a quarter. */
const STRONGEST_PUSH = 1.25;

/** The share of the sky's light that gets down into a dungeon. */
const SUNKEN = 0.5;
/** Materials of the project's own whose colour is all in their vertices, and flat over each face. */
const UNTEXTURED = ['kit', 'stone', 'dungeon'];

/** Adds the light that comes through leaves, most of it toward a camera that faces the sun. */
class LeafLighting extends PhysicalLightingModel {
  override direct(light: LightingModelDirectInput, builder: NodeBuilder): void {
    super.direct(light, builder);
    const toLight = light.lightDirection as Node<'vec3'>;
    const facing = positionViewDirection.dot(toLight).mul(-0.5).add(0.5).pow2();
    const through = normalView.dot(toLight).max(0).oneMinus().mul(facing.mul(0.16).add(0.05));
    const glow = diffuseColor.rgb.mul(light.lightColor as Node<'vec3'>).mul(through);
    (light.reflectedLight.directDiffuse as Node<'vec3'>).addAssign(glow);
  }
}

/** A standard material with translucent leaves, whose colour, textures and all, is multiplied by a tint. */
class PlantMaterial extends MeshStandardNodeMaterial {
  tintNode: Node<'vec3'> = vec3(1);

  override setupDiffuseColor(builder: NodeBuilder): void {
    super.setupDiffuseColor(builder);
    diffuseColor.assign(diffuseColor.mul(vec4(this.tintNode, 1)));
  }

  override setupLightingModel(): PhysicalLightingModel {
    return new LeafLighting();
  }
}

/** The foot stays, and the lean grows with the square of the way from it: by `weights`, or for a plant with none by height. */
function swayed(air: Air, asset: Asset, random: Node<'float'>, weights?: Node<'vec2'>): Node<'vec3'> {
  const anchor = attribute<'vec3'>('instanceAnchor', 'vec3');
  const offset = positionLocal.sub(anchor);
  // A uniform, so that all plants share one shader.
  const share = weights?.x ?? positionGeometry.y.div(uniform(Math.max(asset.extent.max[1], 1e-6))).clamp();
  const lean = share.mul(weights ? offset.length() : offset.y).mul(SWAY);
  const bob = air.seconds
    .mul(3.1)
    .add(offset.dot(vec3(1.1, 0.7, 1.3)))
    .sin()
    .mul(0.22);
  const push = gust(air, anchor, random).mul(bob.add(1));
  const leaning = positionLocal.add(vec3(push.x, push.x.mul(bob), push.y).mul(lean));
  return weights ? leaning.add(flutter(air, offset).mul(weights.y.mul(push.length()).mul(lean.min(FLUTTER)))) : leaning;
}

/** The farthest that `swayed` moves a vertex whose weights are from 0 to 1. */
function mostSway(air: Air): Movement {
  const push = STRONGEST_PUSH * air.wind.value;
  return { share: push * SWAY, distance: push * FLUTTER * Math.sqrt(3) };
}

/** Whole numbers are read as shares, so only floats can stray. */
function hasStrayWeights({ attributes }: Mesh): boolean {
  const weights = attributes._WIND?.values;
  return weights instanceof Float32Array && weights.some((weight) => !(weight >= 0 && weight <= 1));
}

/** Each plant is a little lighter or darker, and warmer or cooler, and so is each stand of them. */
function plantTint(air: Air, random: Node<'float'>, weights?: Node<'vec2'>): Node<'vec3'> {
  const stand = air.billow(air.place(attribute<'vec3'>('instanceAnchor', 'vec3')).xz, 420, 0).x;
  const warmth = random.mul(37).fract().pow(3).sub(0.25).add(stand.mul(1.3));
  const tint = vec3(0.5, 0.1, -0.2).mul(warmth).add(random.mul(0.3).add(0.85));
  // Wood, which does not flutter, keeps most of its own colour.
  return (weights ? mix(vec3(1), tint, weights.y.mul(10).clamp(0.2, 1)) : tint).toVarying();
}

/** Stains an arm's length wide, warmer where they are darker, and a grain. Each face takes them along its nearest axis. */
function weathering(air: Air): Node<'vec3'> {
  const place = air.place(positionWorld).toVar();
  const facing = normalWorldGeometry.abs().toVar();
  const upright = facing.x.greaterThan(facing.z).select(place.zy, place.xy);
  const at = facing.y.greaterThan(0.7).select(place.xz, upright).toVar();
  const stains = air.billow(at, 5.3).x.add(air.billow(at, 13).w);
  return vec3(0.22, 0.26, 0.32).mul(stains).add(air.billow(at, 0.9).w.mul(0.17)).add(1);
}

/** A model's own material, lit even if it was not, and with wind if it is a plant. */
export function modelMaterial(
  air: Air,
  torchlight: Torchlight,
  plain: Material,
  { role, asset }: MaterialUse,
): Material {
  const material = asset && role === 'plant' && !asset.rigid ? new PlantMaterial() : new MeshStandardNodeMaterial();
  // Node materials copy whichever properties the source has, textures included.
  material.copy(plain as PlantMaterial);
  material.metalness = plain instanceof MeshStandardMaterial ? Math.min(plain.metalness, MOST_METALNESS) : 0;
  if (!asset && plain.name === 'road' && (role === 'road' || role === 'bridge')) addGrit(air, material);
  if (UNTEXTURED.includes(plain.name) && plain.vertexColors) material.colorNode = weathering(air).mul(materialColor);
  material.emissiveNode = bouncedLight(air).add(materialEmissive);
  // glTF cannot vary a glow from vertex to vertex, which leaves a crystal's facets all alike.
  if (plain.name === 'crystal' && plain.vertexColors)
    material.emissiveNode = materialEmissive.mul(diffuseColor.rgb.mul(2).add(0.22));
  if (plain.name === 'dungeon')
    Object.assign(material, { emissiveNode: torchlight.reflected(), aoNode: float(SUNKEN) });
  if (!asset || !(material instanceof PlantMaterial)) return material;
  const random = attribute<'float'>('instanceRandom', 'float');
  const weighted = asset.levels.flat().every((mesh) => mesh.attributes._WIND?.size === 2);
  const weights = weighted ? attribute<'vec2'>('_wind', 'vec2') : undefined;
  material.positionNode = swayed(air, asset, random, weights);
  if (!asset.levels.flat().some(hasStrayWeights)) limitMovement(material.positionNode, mostSway(air));
  material.tintNode = plantTint(air, random, weights);
  // The normals of a grown plant are its crown's, and hold for both sides of a leaf.
  if (weighted) material.normalNode = normalViewGeometry;
  // Light that bounces about inside a crown.
  material.emissiveNode = diffuseColor.rgb.mul(air.cloud).mul(0.11).add(materialEmissive);
  return material;
}
