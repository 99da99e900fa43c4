import { hexColor } from '../../math/color.js';
import { lerp } from '../../math/scalar.js';
import { tripleAt } from '../columns.js';
import type { PlantSurface } from '../plant-surface.js';
import { distance, heading, mix, move, UP } from '../vectors.js';
import type { Host } from './canopy.js';

/** Dark marks across the trunk, as on a birch: two triangles each, just clear of the bark. */
export function addFlecks(surface: PlantSurface, host: Host, count: number): void {
  const { skeleton, random, sway, shoots } = host;
  const { positions, radii } = skeleton;
  surface.paint(...hexColor('#3b3733'));
  let node = 1;
  for (let fleck = 0; fleck < count; fleck++) {
    const height = (0.6 * positions[3 * shoots[0].last + 1] * (fleck + random.between(0.5, 1))) / count;
    while (positions[3 * node + 1] < height) node++;
    const [below, above] = [tripleAt(positions, node - 1), tripleAt(positions, node)];
    const share = (height - below[1]) / (above[1] - below[1]);
    const radius = 1.04 * lerp(radii[node - 1], radii[node], share);
    const turn = 137.5 * fleck + random.between(-30, 30);
    const span = random.between(22, 42);
    const tall = Math.min(radius * random.between(0.12, 0.4), distance(below, above));
    surface.blow(lerp(sway.ofNodes[node - 1], sway.ofNodes[node], share), 0);
    const corner = (aside: number, up: number): number => {
      const outward = heading(turn + aside);
      surface.face(...outward);
      return surface.vertex(...move(move(mix(below, above, share), outward, radius), UP, up));
    };
    const [left, bottom, right, top] = [corner(-span, 0), corner(0, -tall), corner(span, 0), corner(0, tall)];
    surface.triangle(left, bottom, top);
    surface.triangle(bottom, right, top);
  }
}
