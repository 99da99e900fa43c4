import { Matrix4, Vector3 } from 'three';
import { WorldloomError } from '../../src/values/problem.js';
import { boxesGltf } from '../support/sample-files.js';

/** An L of two boxes, far from its pivot: no turn or mirror maps it onto itself. */
export const HOUSE = boxesGltf([10, -1, 20, 17, 4, 25], [10, -1, 25, 12, 6, 27]);
const box = (X, Y, Z) => ({ min: [-X / 2, -Y / 2, 0], max: [X / 2, Y / 2, Z] });

export const RECIPES = {
  village: {
    building_slots: [
      {
        main_building: { mesh: '/Game/Kit/House.House', scale_min: [0.9, 1.1, 1.3], scale_max: [0.9, 1.1, 1.3] },
        local_props: [{ mesh: '/Game/Kit/Barrel.Barrel', bounds: box(80, 80, 100) }],
      },
    ],
    boundary_slots: [
      { slot_id: 'fence', mesh: { mesh: '/Game/Kit/Fence.Fence', bounds: box(20, 250, 110) } },
      { slot_id: 'gate', mesh: { mesh: '/Game/Kit/Gate.Gate', bounds: box(400, 30, 200) } },
    ],
    density_slots: [
      { slot_id: 'side_road_props', meshes: [{ mesh: '/Game/Kit/Barrel.Barrel', bounds: box(80, 80, 100) }] },
      { slot_id: 'scatter_props', meshes: ['/Game/Kit/Rock.Rock'] },
    ],
  },
  farm: {
    region_type: 'farm',
    density_slots: [
      { slot_id: 'dirt', meshes: [{ mesh: 'Dirt', bounds: box(400, 400, 10) }] },
      { slot_id: 'crops', meshes: [{ mesh: 'Wheat', bounds: box(90, 90, 100) }] },
      { slot_id: 'scarecrow', meshes: [{ mesh: 'Scarecrow', bounds: box(60, 30, 200) }] },
    ],
  },
  cemetery: {
    region_type: 'cemetery',
    road_slot: {
      slot_id: 'road',
      mesh: { mesh: '/Engine/BasicShapes/Cube.Cube', scale_min: [2, 2, 0.05], scale_max: [2, 2, 0.05] },
    },
    density_slots: [
      { slot_id: 'tombs', meshes: [{ mesh: 'Tomb', bounds: box(90, 30, 100) }] },
      { slot_id: 'pantheon', meshes: [{ mesh: 'Vault', bounds: box(400, 500, 400) }] },
    ],
  },
};

export const HILLS = {
  version: 1,
  seed: 4,
  bounds: [-90, -90, 90, 90],
  nodes: {
    hills: { type: 'noise', wavelength: 220, octaves: 2, amplitude: 14 },
    ground: { type: 'terrain', height: 'hills', cellSize: 2 },
  },
};

export const FILES = {
  'Content/Kit/House.gltf': HOUSE,
  'Content/Kit/Rock.gltf': boxesGltf([1, 0, 2, 3.5, 0.3, 3], [1, 0.3, 2, 1.5, 0.6, 2.3]),
  ...Object.fromEntries(
    Object.entries(RECIPES).map(([type, recipe]) => [`Content/Recipes/DA_${type}.json`, JSON.stringify(recipe)]),
  ),
};

export function requestFor(type, more = {}) {
  const recipe_asset = `/Game/Recipes/DA_${type}.DA_${type}`;
  return {
    region_type: type,
    center: [0, 0, 0],
    size_m: type === 'village' ? 110 : 50,
    seed: 5,
    recipe_asset,
    ...more,
  };
}

export function inMemory(files = {}) {
  const readFile = async (location) => {
    const file = { ...FILES, ...files }[location];
    if (file === undefined) throw new WorldloomError('FILE_NOT_FOUND', `${location} does not exist.`);
    return Buffer.from(file);
  };
  return { content: 'Content', readFile };
}

/** Where Unreal puts a point of a mesh: the rows are those of its FRotationMatrix. */
export function inUnreal({ location, rotation, scale }, point) {
  const [[sp, cp], [sy, cy], [sr, cr]] = [rotation.pitch, rotation.yaw, rotation.roll].map((degrees) => [
    Math.sin((degrees * Math.PI) / 180),
    Math.cos((degrees * Math.PI) / 180),
  ]);
  const axes = new Matrix4().makeBasis(
    new Vector3(cp * cy, cp * sy, sp),
    new Vector3(sr * sp * cy - cr * sy, sr * sp * sy + cr * cy, -sr * cp),
    new Vector3(-(cr * sp * cy + sr * sy), cy * sr - cr * sp * sy, cr * cp),
  );
  return new Vector3(...point)
    .multiply(new Vector3(...scale))
    .applyMatrix4(axes)
    .add(new Vector3(...location))
    .toArray();
}

export const toUnreal = ([x, y, z]) => [100 * x, 100 * z, 100 * y];
