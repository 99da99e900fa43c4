import type { Random } from '../../../math/random.js';
import { pick } from '../shapes.js';
import type { CottageDesign } from './cottage.js';

type Roofing = CottageDesign['roofing'];

/** The shapes that every village has. Those that name no roofing take the village's own. */
const SHAPES: readonly (Omit<CottageDesign, 'roofing'> & { roofing?: Roofing })[] = [
  { plan: 'plain', storeys: 1, finish: 'stone', extras: ['dormers'] },
  { plan: 'plain', storeys: 1, finish: 'limewash', roofing: 'thatch' },
  { plan: 'plain', storeys: 1, finish: 'timbered', roofing: 'thatch', longer: 1.6 },
  { plan: 'plain', storeys: 1.5, finish: 'limewash', extras: ['porch', 'dormers'] },
  { plan: 'plain', storeys: 1.5, finish: 'stone', extras: ['porch', 'lean-to'] },
  { plan: 'plain', storeys: 2, finish: 'jettied', longer: 0.8 },
  { plan: 'plain', storeys: 2, finish: 'limewash', hipped: true, extras: ['porch'] },
  { plan: 'gabled', storeys: 1, finish: 'timbered' },
  { plan: 'gabled', storeys: 1, finish: 'stone', extras: ['porch'] },
  { plan: 'gabled', storeys: 2, finish: 'jettied' },
  { plan: 'gabled', storeys: 2, finish: 'limewash', extras: ['lean-to'] },
  { plan: 'L', storeys: 1, finish: 'limewash', extras: ['dormers'] },
  { plan: 'L', storeys: 1, finish: 'stone' },
  { plan: 'L', storeys: 2, finish: 'jettied' },
  { plan: 'T', storeys: 1, finish: 'timbered', extras: ['dormers'] },
  { plan: 'T', storeys: 1, finish: 'stone', roofing: 'thatch', longer: 1.2 },
];

/** Roofs are mostly of clay, as if from one pit, with a few of another stuff among them. */
export function cottageDesigns(random: Random): CottageDesign[] {
  const other = pick<Roofing>(random, ['slate', 'slate', 'shingle']);
  const roofings: Roofing[] = ['terracotta', 'russet', 'clay', 'terracotta', other];
  const first = random.integer(0, roofings.length - 1);
  return SHAPES.map((shape, at) => ({ roofing: roofings[(first + at) % roofings.length], ...shape }));
}
