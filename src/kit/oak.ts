import { type Color, hexColor } from '../math/color.js';
import type { Random } from '../math/random.js';
import { clamp } from '../math/scalar.js';
import type { Vec3 } from '../values/box.js';
import type { Mesh } from '../values/mesh.js';
import { PlantBuilder, type Vertex } from './plant-builder.js';
import { cross, heading, mix, move, pointing, unit } from './vectors.js';

const CROWN_CENTRE: Vec3 = [0, 0.58, 0];
const SUNLIT = ['#86b043', '#9ab545', '#72a844', '#b8b340', '#7fae4e'];
/** `rings` are degrees above the level; `core` is the share of a clump that is solid, the rest being leaves. A `sparse` level has every other clump. */
const LEVELS = [
  { sides: 7, rings: [-42, -2, 42], core: 0.86, leaves: 150, leafSize: 0.027, limbs: true },
  { sides: 6, rings: [-25, 30], core: 1, leaves: 14, leafSize: 0.05, limbs: true },
  { sides: 5, rings: [-22, 33], core: 1.12, leaves: 0, leafSize: 0, limbs: false },
  { sides: 4, rings: [-5], core: 1.5, leaves: 0, leafSize: 0, limbs: false, sparse: true },
];

type Level = (typeof LEVELS)[number];

interface Clump {
  centre: Vec3;
  radius: number;
  brightness: number;
  /** Where its limb leaves the trunk. */
  from?: Vec3;
}

/** A lumpy ball in a coat of leaves, flatter beneath, and darker low down and toward the middle of the crown. */
function addClump(builder: PlantBuilder, random: Random, clump: Clump, level: Level, sunlit: Color): void {
  const shade = hexColor('#2f5c30');
  const vertex = (direction: Vec3, depth: number, lighter: number): Vertex => {
    const squashed: Vec3 = [direction[0], direction[1] * (direction[1] < 0 ? 0.66 : 0.84), direction[2]];
    const position = move(clump.centre, squashed, clump.radius * depth);
    const outward = unit(move(position, CROWN_CENTRE, -1));
    const light = 0.42 + 0.28 * direction[1] + 0.9 * (position[1] - CROWN_CENTRE[1]) + clump.brightness + lighter;
    // Leaning the normals toward the whole crown's makes the clumps shade as one soft mass.
    return { position, normal: move(direction, outward, 0.7), color: mix(shade, sunlit, clamp(light, 0, 1.15)) };
  };
  const solid = (direction: Vec3): Vertex =>
    vertex(direction, level.core * random.between(0.92, 1.08), 0.7 * Math.min(level.core - 1, 0));
  const turn = random.between(0, 360);
  const rings = level.rings.map((rise, ring) =>
    Array.from({ length: level.sides }, (_, side) =>
      solid(pointing(turn + (360 * (side + ring / 2)) / level.sides, rise)),
    ),
  );
  builder.loft(rings);
  builder.fan(rings[0], solid([0, -1, 0]), 'down');
  builder.fan(rings[rings.length - 1], solid([0, 1, 0]), 'up');

  const astray = (): Vec3 => pointing(random.between(0, 360), random.between(-60, 60));
  for (let leaf = 0; leaf < level.leaves; leaf++) {
    // A golden-angle spiral spreads them evenly.
    const height = 1 - (1.9 * (leaf + 0.5)) / level.leaves;
    const direction = move([0, height, 0], heading(turn + 137.5 * leaf), Math.sqrt(1 - height * height));
    const middle = vertex(direction, random.between(0.88, 1.11), random.between(-0.08, 0.16));
    const facing = unit(move(direction, astray(), 0.85));
    const along = unit(cross(facing, astray()));
    const across = cross(facing, along);
    const size = level.leafSize * random.between(0.8, 1.25);
    const corner = (toward: Vec3, share: number): Vertex => ({
      position: move(middle.position, toward, share * size),
      normal: move(middle.normal, facing, 0.35),
      color: middle.color,
    });
    builder.leaf([corner(along, 1), corner(across, 0.56), corner(along, -1), corner(across, -0.56)]);
  }
}

function planClumps(random: Random, fork: Vec3): Clump[] {
  const turn = random.between(0, 360);
  const limbs = random.integer(5, 6);
  const spread = random.between(0.85, 1.12);
  const clump = (centre: Vec3, radius: number): Clump => ({ centre, radius, brightness: random.between(-0.1, 0.1) });
  const lower = Array.from({ length: limbs }, (_, limb): Clump => {
    const outward = heading(turn + (360 * (limb + random.between(-0.2, 0.2))) / limbs);
    const end = move([0, random.between(0.41, 0.56), 0], outward, spread * random.between(0.22, 0.31));
    return { ...clump(end, random.between(0.155, 0.21)), from: move(fork, [0, -1, 0], random.between(0.01, 0.07)) };
  });
  const upper = [40, 160, 280].map((angle) => {
    const centre = move([0, random.between(0.65, 0.75), 0], heading(turn + angle), spread * random.between(0.13, 0.18));
    return clump(centre, random.between(0.18, 0.22));
  });
  return [...lower, ...upper, clump(move([0, 0.84, 0], heading(turn), 0.04), 0.17)];
}

/** An oak about one unit tall, finest level first: a stout trunk that forks into limbs, each under a clump of leaves. */
export function oakLevels(random: Random): Mesh[] {
  const bark = hexColor('#7d6850');
  const shadedBark = hexColor('#574836');
  const sunlit = hexColor(SUNLIT[random.integer(0, SUNLIT.length - 1)]);
  const fork = move([0, random.between(0.24, 0.31), 0], heading(random.between(0, 360)), 0.025);
  const clumps = planClumps(random, fork);
  const trunk = [
    { at: [0, 0, 0], radius: 0.052, color: shadedBark },
    { at: [0, 0.035, 0], radius: 0.039, color: bark },
    { at: [0, 0.11, 0], radius: 0.032, color: bark },
    { at: fork, radius: 0.03, color: bark },
    { at: [0, 0.66, 0], radius: 0.014, color: shadedBark },
  ] as const;
  return LEVELS.map((level, index) => {
    const builder = new PlantBuilder();
    builder.limb(index === 0 ? trunk : [trunk[0], trunk[4]], [9, 5, 3, 3][index]);
    for (const clump of clumps.filter((_, at) => !level.sparse || (clumps.length - at) % 2 === 1)) {
      addClump(builder, random, clump, level, sunlit);
      if (!level.limbs || !clump.from) continue;
      const start = { at: clump.from, radius: 0.021, color: bark };
      builder.limb([start, { at: clump.centre, radius: 0.009, color: shadedBark }], index === 0 ? 5 : 3);
    }
    return builder.finish('oak');
  });
}
