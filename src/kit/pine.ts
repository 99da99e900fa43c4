import { hexColor } from '../math/color.js';
import type { Random } from '../math/random.js';
import { lerp } from '../math/scalar.js';
import type { Vec3 } from '../values/box.js';
import type { Mesh } from '../values/mesh.js';
import { PlantBuilder, type Vertex } from './plant-builder.js';
import { heading, mix, move } from './vectors.js';

const UP: Vec3 = [0, 1, 0];
const SUNLIT = ['#4f8a4c', '#5c8f47', '#448553'];

/** A pine one unit tall: a bare trunk under tiers of drooping boughs that narrow to a point. */
export function pineMesh(random: Random): Mesh {
  const builder = new PlantBuilder();
  const shade = hexColor('#17362b');
  const sunlit = hexColor(SUNLIT[random.integer(0, SUNLIT.length - 1)]);
  const lean = heading(random.between(0, 360));
  const onTrunk = (height: number): Vec3 => move([0, height, 0], lean, 0.025 * height * height);
  builder.limb(
    [
      { at: onTrunk(0), radius: 0.026, color: hexColor('#4a3527') },
      { at: onTrunk(0.07), radius: 0.019, color: hexColor('#75523a') },
      { at: onTrunk(0.4), radius: 0.014, color: hexColor('#4a3527') },
    ],
    6,
  );

  const tiers = random.integer(7, 8);
  const lowest = random.between(0.15, 0.22);
  const spread = random.between(0.2, 0.25);
  for (let tier = 0; tier < tiers; tier++) {
    const rise = tier / (tiers - 1);
    const hem = lerp(lowest, 0.85, rise);
    const radius = lerp(spread, 0.05, rise) * random.between(0.93, 1.07);
    const boughs = Math.round(lerp(8, 5, rise));
    const turn = random.between(0, 360);
    // Long, low bough tips alternate with notches that lie back in shadow.
    const ring = Array.from({ length: 2 * boughs }, (_, side): Vertex => {
      const tip = side % 2 === 0;
      const outward = heading(turn + (180 * (side + random.between(-0.25, 0.25))) / boughs);
      const centre = onTrunk(hem + (tip ? -0.02 * random.between(0.3, 1.5) : 0.018));
      const position = move(centre, outward, radius * (tip ? random.between(0.88, 1.12) : 0.66));
      return { position, normal: move(outward, UP, 0.9), color: mix(shade, sunlit, (tip ? 0.75 : 0.3) + 0.25 * rise) };
    });
    const top = tier === tiers - 1;
    const peak = onTrunk(top ? 1 : hem + lerp(0.27, 0.16, rise));
    builder.fan(ring, { position: peak, normal: UP, color: mix(shade, sunlit, top ? 0.9 : 0.05) }, 'up');
    const underside = ring.map(
      (vertex): Vertex => ({ ...vertex, normal: move(vertex.normal, UP, -1.6), color: mix(shade, vertex.color, 0.5) }),
    );
    builder.fan(underside, { position: onTrunk(hem + 0.05), normal: [0, -1, 0], color: shade }, 'down');
  }
  return builder.finish('pine');
}
