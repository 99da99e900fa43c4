// The ground's vertices hold only a blend of its cover's colours. This finds the kinds of cover in that blend again, so
// that each can have its own texture, and a ragged border that is finer than the vertices.

import { float, mix, vec3 } from 'three/tsl';
import type { Node } from 'three/webgpu';
import type { CoverKind } from '../../values/land.js';
import type { Air } from './air.js';

export interface CoverAt {
  color: Node<'vec3'>;
  /** From 0 to 1, for each texture that some kind has. */
  shares: Partial<Record<Texture, Node<'float'>>>;
}

export type Texture = 'grass' | 'rock' | 'cobbles' | 'snow' | 'soil';

const ROCKY = /rock|stone|cliff|scree|crag|granite|basalt/i;
/** Colours this far from every kind were painted by something else, and are left as they are. */
const FOREIGN = 0.16;

export function isGrassy({ name, color: [red, green, blue] }: CoverKind): boolean {
  return /grass|meadow|pasture|heath/i.test(name) || (green > 1.25 * red && green > 1.8 * blue);
}

export function textureOf(kind: CoverKind): Texture {
  if (/cobble|paving/i.test(kind.name)) return 'cobbles';
  if (ROCKY.test(kind.name)) return 'rock';
  return isGrassy(kind) ? 'grass' : /snow/i.test(kind.name) ? 'snow' : 'soil';
}

/** The colour nearest to `blend` that a kind's own mottling can make. */
function nearestOf({ color, patchColor = color }: CoverKind, blend: Node<'vec3'>): Node<'vec3'> {
  const span = color.map((value, channel) => patchColor[channel] - value);
  const squared = span.reduce((sum, value) => sum + value * value, 1e-9);
  const along = blend
    .sub(vec3(...color))
    .dot(vec3(span[0], span[1], span[2]))
    .div(squared);
  return mix(vec3(...color), vec3(...patchColor), along.clamp());
}

export function coverAt(air: Air, kinds: readonly CoverKind[], blend: Node<'vec3'>, place: Node<'vec3'>): CoverAt {
  const ragged = air.billow(place.xz, 19).add(air.billow(place.xz, 83)).add(air.billow(place.zx, 3.7).mul(0.7)).toVar();
  let color: Node<'vec3'> = vec3(0);
  let [total, least]: Node<'float'>[] = [float(0), float(1)];
  const weights = new Map<Texture, Node<'float'>>();
  kinds.forEach((kind, index) => {
    const own = nearestOf(kind, blend).toVar();
    const distance = own.distance(blend).add(0.002).toVar();
    // Each kind reads the two noises in a direction of its own.
    const luck = ragged.x.mul(Math.cos(2.4 * index)).add(ragged.w.mul(Math.sin(2.4 * index)));
    const weight = luck.mul(3).exp().div(distance.mul(50)).pow(5).toVar();
    color = color.add(own.mul(weight));
    total = total.add(weight);
    least = least.min(distance);
    weights.set(textureOf(kind), weights.get(textureOf(kind))?.add(weight) ?? weight);
  });
  const known = least.smoothstep(FOREIGN / 2, FOREIGN).oneMinus();
  const share = total.max(1e-30).reciprocal().toVar();
  return {
    color: mix(blend, color.mul(share), known.mul(0.85)),
    shares: Object.fromEntries(
      [...weights].map(([name, weight]) => [
        name,
        weight
          .mul(share)
          .mul(name === 'rock' ? 1 : known)
          .toVar(),
      ]),
    ),
  };
}
