// Grass keeps off the meshes that it sees from above, but it cannot see bricks. So a mat lies within each ground floor.

import { BufferAttribute, BufferGeometry, Mesh, MeshBasicMaterial } from 'three';
import type { MasonryPart } from '../../values/bricks.js';
import { GRASS_LAYER } from '../layers.js';
import { type RowBlock, Rows, type Vessel } from './rows.js';
import { unbounded, type Yard } from './yard.js';

/** Metres below the floor, so that its boards hide it from a camera that sees every layer. */
const SUNK = 0.03;

function createVessel({ parent }: Yard, capacity: number): Vessel {
  const position = new BufferAttribute(new Float32Array(3 * capacity), 3);
  const geometry = new BufferGeometry().setAttribute('position', position);
  const mesh = unbounded(new Mesh(geometry, new MeshBasicMaterial({ color: 0 })), 'floor mats');
  mesh.castShadow = false;
  mesh.layers.set(GRASS_LAYER);
  parent.add(mesh);
  return {
    mesh,
    attributes: [position],
    setCount: (count) => geometry.setDrawRange(0, count),
    dispose() {
      mesh.removeFromParent();
      geometry.dispose();
      mesh.material.dispose();
    },
  };
}

export function createMats<Key>(yard: Yard): Rows<Key> {
  return new Rows((capacity) => createVessel(yard, capacity), 0);
}

function facesUp([ax, ay, az, bx, by, bz, cx, cy, cz]: Float64Array): boolean {
  return ay === by && ay === cy && (bz - az) * (cx - ax) > (bx - ax) * (cz - az);
}

/** The lowest of a part's floors. */
export function matOf({ sheets, extent: { min } }: MasonryPart, lift: number): RowBlock {
  const level = sheets
    .flatMap(({ triangles }) =>
      Array.from({ length: triangles.length / 9 }, (_, at) => triangles.subarray(9 * at, 9 * at + 9)),
    )
    .filter(facesUp);
  const floor = level.reduce((lowest, corners) => Math.min(lowest, corners[1]), Infinity);
  const positions = level.flatMap((corners) =>
    corners[1] === floor ? Array.from(corners, (value, at) => value - min[at % 3]) : [],
  );
  return { origin: [min[0], min[1] + lift - SUNK, min[2]], columns: [Float32Array.from(positions)] };
}
