import { type Color, hexColor } from '../math/color.js';
import type { Random } from '../math/random.js';
import { clamp } from '../math/scalar.js';
import { cosDegrees, sinDegrees } from '../math/trigonometry.js';
import type { Vec3 } from '../values/box.js';
import type { Mesh } from '../values/mesh.js';
import { PlantBuilder, type Vertex } from './plant-builder.js';
import { heading, mix, move, unit } from './vectors.js';

const CROWN_CENTRE: Vec3 = [0, 0.58, 0];
const CLUMP_SIDES = 7;
/** Degrees above the level, of each ring of a clump. */
const CLUMP_RINGS = [-42, -2, 42];
const SUNLIT = ['#86b043', '#9ab545', '#72a844', '#a9b347'];

/** A lumpy ball of leaves, flatter beneath, and darker low down and toward the middle of the crown. */
function addClump(builder: PlantBuilder, random: Random, centre: Vec3, radius: number, sunlit: Color): void {
  const shade = hexColor('#2c5228');
  const brightness = random.between(-0.1, 0.1);
  const vertex = (direction: Vec3): Vertex => {
    const squashed: Vec3 = [direction[0], direction[1] * (direction[1] < 0 ? 0.66 : 0.84), direction[2]];
    const position = move(centre, squashed, radius * random.between(0.88, 1.14));
    const outward = unit(move(position, CROWN_CENTRE, -1));
    const light = 0.36 + 0.34 * direction[1] + 0.95 * (position[1] - CROWN_CENTRE[1]) + brightness;
    // Leaning the normals toward the whole crown's makes the clumps shade as one soft mass.
    return { position, normal: move(direction, outward, 0.5), color: mix(shade, sunlit, clamp(light, 0, 1)) };
  };
  const turn = random.between(0, 360);
  const rings = CLUMP_RINGS.map((rise, ring) =>
    Array.from({ length: CLUMP_SIDES }, (_, side) =>
      vertex(move([0, sinDegrees(rise), 0], heading(turn + (360 * (side + ring / 2)) / CLUMP_SIDES), cosDegrees(rise))),
    ),
  );
  builder.loft(rings);
  builder.fan(rings[0], vertex([0, -1, 0]), 'down');
  builder.fan(rings[rings.length - 1], vertex([0, 1, 0]), 'up');
}

/** An oak about one unit tall: a stout trunk that forks into limbs, each carrying a clump of the crown. */
export function oakMesh(random: Random): Mesh {
  const builder = new PlantBuilder();
  const bark = hexColor('#6b5038');
  const shadedBark = hexColor('#463627');
  const sunlit = hexColor(SUNLIT[random.integer(0, SUNLIT.length - 1)]);
  const fork = move([0, random.between(0.26, 0.33), 0], heading(random.between(0, 360)), 0.02);
  builder.limb(
    [
      { at: [0, 0, 0], radius: 0.052, color: shadedBark },
      { at: [0, 0.075, 0], radius: 0.037, color: bark },
      { at: fork, radius: 0.033, color: bark },
      { at: [0, 0.66, 0], radius: 0.014, color: shadedBark },
    ],
    7,
  );

  const limbs = random.integer(5, 6);
  const turn = random.between(0, 360);
  for (let limb = 0; limb < limbs; limb++) {
    const outward = heading(turn + (360 * (limb + random.between(-0.2, 0.2))) / limbs);
    const end = move([0, random.between(0.45, 0.58), 0], outward, random.between(0.23, 0.3));
    const start = move(fork, [0, -1, 0], random.between(0.01, 0.07));
    builder.limb(
      [
        { at: start, radius: 0.024, color: bark },
        { at: end, radius: 0.011, color: shadedBark },
      ],
      4,
    );
    addClump(builder, random, end, random.between(0.17, 0.215), sunlit);
  }
  for (let upper = 0; upper < 3; upper++) {
    const centre = move(
      [0, random.between(0.68, 0.76), 0],
      heading(turn + 120 * upper + 40),
      random.between(0.13, 0.18),
    );
    addClump(builder, random, centre, random.between(0.18, 0.22), sunlit);
  }
  addClump(builder, random, move([0, 0.85, 0], heading(turn), 0.04), 0.18, sunlit);
  return builder.finish('oak');
}
