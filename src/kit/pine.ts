import { type Color, hexColor } from '../math/color.js';
import type { Random } from '../math/random.js';
import { lerp } from '../math/scalar.js';
import type { Vec3 } from '../values/box.js';
import type { Mesh } from '../values/mesh.js';
import { PlantBuilder, type Vertex } from './plant-builder.js';
import { heading, mix, move } from './vectors.js';

const UP: Vec3 = [0, 1, 0];
const SUNLIT = ['#5c9552', '#6c9c4b', '#4f8f5c'];
/** `core` is the share of a tier that is solid, the rest being `sprays` of needles. */
const LEVELS = [
  { tiers: 12, boughs: 8, core: 0.72, sprays: 64, trunkSides: 8 },
  { tiers: 9, boughs: 8, core: 1, sprays: 0, trunkSides: 5 },
  { tiers: 6, boughs: 4, core: 1.08, sprays: 0, trunkSides: 3 },
  { tiers: 3, boughs: 3, core: 1.15, sprays: 0, trunkSides: 3 },
];

type Level = (typeof LEVELS)[number];

interface Tier {
  /** From 0 at the lowest to 1 at the top. */
  rise: number;
  hem: Vec3;
  peak: Vec3;
  radius: number;
}

/** A skirt whose long, low bough tips alternate with notches that lie back in shadow. */
function addSkirt(
  builder: PlantBuilder,
  random: Random,
  tier: Tier,
  level: Level,
  tone: (light: number) => Color,
): void {
  const boughs = Math.max(Math.round(level.boughs * lerp(1, 0.65, tier.rise)), 3);
  const turn = random.between(0, 360);
  const ring = Array.from({ length: 2 * boughs }, (_, side): Vertex => {
    const tip = side % 2 === 0;
    const outward = heading(turn + (180 * (side + random.between(-0.25, 0.25))) / boughs);
    const centre = move(tier.hem, UP, tip ? -0.02 * random.between(0.3, 1.5) : 0.018);
    const position = move(centre, outward, level.core * tier.radius * (tip ? random.between(0.88, 1.12) : 0.7));
    const light = ((tip ? 0.75 : 0.35) + 0.25 * tier.rise) * Math.min(level.core, 1);
    return { position, normal: move(outward, UP, 0.8), color: tone(light) };
  });
  builder.fan(ring, { position: tier.peak, normal: UP, color: tone(tier.rise === 1 ? 0.9 : 0.15) }, 'up');
  if (level.tiers < 8) return;
  const underside = ring.map(
    (vertex): Vertex => ({ ...vertex, normal: move(vertex.normal, UP, -1), color: tone(0.2) }),
  );
  builder.fan(underside, { position: move(tier.hem, UP, 0.04), normal: [0, -1, 0], color: tone(0) }, 'down');
}

/** Narrow blades that droop from the skirt, light at their tips. */
function addSprays(
  builder: PlantBuilder,
  random: Random,
  tier: Tier,
  level: Level,
  tone: (light: number) => Color,
): void {
  const sprays = Math.round(level.sprays * lerp(1, 0.3, tier.rise));
  for (let spray = 0; spray < sprays; spray++) {
    const angle = 137.5 * spray + random.between(-12, 12);
    const reach = random.between(0.62, 1.12);
    const brightness = 0.25 * tier.rise + random.between(-0.1, 0.1);
    const corner = (share: number, aside: number, drop: number, light: number): Vertex => {
      const onAxis = move(mix(tier.peak, tier.hem, share * reach), UP, -drop);
      const position = move(move(onAxis, heading(angle), share * reach * tier.radius), heading(angle + 90), aside);
      return { position, normal: move(heading(angle + 900 * aside), UP, 0.8), color: tone(light + brightness) };
    };
    const width = 0.008 + 0.07 * tier.radius;
    builder.leaf([
      corner(0.5, 0, 0, 0.25),
      corner(0.8, width, 0.008, 0.5),
      corner(1, 0, -0.004, 0.9),
      corner(0.8, -width, 0.008, 0.5),
    ]);
  }
}

/** A pine one unit tall, finest level first: a bare trunk under tiers of drooping boughs that narrow to a point. */
export function pineLevels(random: Random): Mesh[] {
  const shade = hexColor('#1c4034');
  const sunlit = hexColor(SUNLIT[random.integer(0, SUNLIT.length - 1)]);
  const tone = (light: number): Color => mix(shade, sunlit, light);
  const lean = heading(random.between(0, 360));
  const onTrunk = (height: number): Vec3 => move([0, height, 0], lean, 0.025 * height * height);
  const lowest = random.between(0.14, 0.22);
  const spread = random.between(0.2, 0.25);
  return LEVELS.map((level) => {
    const builder = new PlantBuilder();
    builder.limb(
      [
        { at: onTrunk(0), radius: 0.026, color: hexColor('#5c4332') },
        { at: onTrunk(0.05), radius: 0.018, color: hexColor('#8a6043') },
        { at: onTrunk(0.4), radius: 0.013, color: hexColor('#4a3527') },
      ],
      level.trunkSides,
    );
    for (let index = 0; index < level.tiers; index++) {
      const rise = index / (level.tiers - 1);
      const hem = lerp(lowest, 1 - 1.1 / level.tiers, rise);
      const peak = rise === 1 ? 1 : hem + lerp(0.22, 0.13, rise) + 2.2 / (level.tiers * level.tiers);
      const radius = lerp(spread, 0.02 + 0.25 / level.tiers, rise) * random.between(0.9, 1.1);
      const tier = { rise, hem: onTrunk(hem), peak: onTrunk(peak), radius };
      addSkirt(builder, random, tier, level, tone);
      addSprays(builder, random, tier, level, tone);
    }
    return builder.finish('pine');
  });
}
