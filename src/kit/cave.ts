// What grows in caves, each about 1 tall: crystals, mushrooms and dripstone.

import { type Color, hexColor } from '../math/color.js';
import type { Random } from '../math/random.js';
import { lerp, smoothstep } from '../math/scalar.js';
import { heading } from '../plants/vectors.js';
import { revolve } from '../solid/primitives.js';
import type { Solid } from '../solid/solid.js';
import type { Vec2, Vec3 } from '../values/box.js';
import type { Material, Mesh } from '../values/mesh.js';
import { dot, mix, scaled } from '../values/vectors.js';

export interface GrowthOptions {
  color: string;
  /** How much light it gives off, from 0 to 1. */
  glow: number;
}

const GOLDEN_ANGLE = 137.508;
const WHITE: Color = [1, 1, 1];
const STEM = '#e3d9bd';

function meshOf([first, ...rest]: readonly Solid[], name: string, roughnessFactor: number, light?: Color): Mesh {
  const mesh = first.join(...rest).toMesh();
  const material: Material = {
    name,
    pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor },
    ...(light?.some((part) => part > 0) && { emissiveFactor: light }),
  };
  return { ...mesh, groups: [{ start: 0, count: mesh.indices.length, material }] };
}

/** The first stands in the middle; each later one is smaller, farther out, and leans away. */
function clustered(random: Random, index: number, spread: number, lean: number): (solid: Solid) => Solid {
  const away = index * GOLDEN_ANGLE + random.between(-20, 20);
  const [x, , z] = heading(away);
  const tip = index === 0 ? random.between(0, lean / 4) : random.between(0.5, 1) * lean;
  const translate = scaled([x, 0, z], index === 0 ? 0 : spread * random.between(0.7, 1.1));
  const scale = index === 0 ? 1 : random.between(0.3, 0.75);
  const turn = random.between(0, 360);
  return (solid) => solid.rotate([0, turn, 0]).transform({ scale, rotate: [tip * z, 0, -tip * x], translate });
}

export function crystalCluster(random: Random, { color, glow }: GrowthOptions): Mesh[] {
  const base = hexColor(color);
  const count = Math.floor(random.between(5, 9));
  const prisms = Array.from({ length: count }, (_, index) => {
    const width = random.between(0.1, 0.15);
    const profile: Vec2[] = [
      [0.7 * width, 0],
      [width, 1 - 1.7 * width],
      [0, 1],
    ];
    const facing: Vec3 = heading(random.between(0, 360));
    const prism = revolve({ profile, segments: 6 })
      .normals({ creaseAngle: 0 })
      .paint(([, y], normal) =>
        mix(scaled(base, lerp(0.25, 0.8, y) + 0.2 * dot(normal, facing)), WHITE, 0.35 * smoothstep(0.7, 1, y)),
      );
    return clustered(random, index, 0.14, 42)(prism);
  });
  return [meshOf(prisms, 'crystal', 0.25, scaled(base, glow))];
}

export function mushroomClump(random: Random, { color, glow }: GrowthOptions): Mesh[] {
  const [cap, stem] = [hexColor(color), hexColor(STEM)];
  const parts = Array.from({ length: Math.floor(random.between(2, 6)) }, (_, index) => {
    const [width, rim] = [random.between(0.3, 0.42), random.between(0.68, 0.8)];
    const stalk: Vec2[] = [
      [0.1, 0],
      [0.065, 0.25],
      [0.055, rim + 0.05],
    ];
    const dome: Vec2[] = [
      [0, rim + 0.05],
      [width, rim],
      [0.88 * width, lerp(rim, 1, 0.45)],
      [0.5 * width, lerp(rim, 1, 0.87)],
      [0, 1],
    ];
    const capColor = ([, y]: Vec3, normal: Vec3): Color =>
      normal[1] < 0 ? mix(cap, stem, 0.6) : scaled(cap, lerp(1, 0.5, smoothstep(rim, 1, y)));
    const place = clustered(random, index, 0.3, 20);
    return [
      place(
        revolve({ profile: stalk, segments: 7 })
          .normals({ creaseAngle: 70 })
          .paint(([, y]) => scaled(stem, lerp(0.5, 1, y))),
      ),
      place(revolve({ profile: dome, segments: 10 }).normals({ creaseAngle: 70 }).paint(capColor)),
    ];
  });
  return [
    meshOf(
      parts.map(([stalk]) => stalk),
      'stem',
      0.9,
      scaled(mix(cap, stem, 0.5), 0.15 * glow),
    ),
    meshOf(
      parts.map(([, dome]) => dome),
      'cap',
      0.6,
      scaled(cap, glow),
    ),
  ];
}

export function dripstoneGroup(random: Random, { color, glow }: GrowthOptions): Mesh[] {
  const stone = hexColor(color);
  const rings = 7;
  const spikes = Array.from({ length: Math.floor(random.between(1, 5)) }, (_, index) => {
    const width = random.between(0.1, 0.15);
    // A flared foot, then a taper that swells and pinches with the flow of the years.
    const profile = Array.from({ length: rings }, (_, ring): Vec2 => {
      const along = ring / rings;
      return [
        width * (1 - 0.85 * along) * (ring === 0 ? 1.6 : random.between(0.8, 1.15)),
        0.97 * along * (0.75 + 0.35 * along),
      ];
    });
    const spike = revolve({ profile: [...profile, [0, 1]], segments: 7 })
      .normals({ creaseAngle: 70 })
      .paint(([, y]) => scaled(stone, lerp(0.5, 1, smoothstep(0, 0.9, y))));
    return clustered(random, index, 0.2, 0)(spike);
  });
  return [meshOf(spikes, 'dripstone', 0.55, scaled(stone, glow))];
}
