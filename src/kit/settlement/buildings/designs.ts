import type { Random } from '../../../math/random.js';
import type { CottageDesign } from './cottage.js';
import type { Tradition } from './traditions.js';

type Shape = Omit<CottageDesign, 'roofing' | 'finish' | 'palette'>;

/** The shapes that every village has. */
const SHAPES: readonly Shape[] = [
  { plan: 'plain', storeys: 1, extras: ['dormers'] },
  { plan: 'plain', storeys: 1 },
  { plan: 'plain', storeys: 1, longer: 1.6 },
  { plan: 'plain', storeys: 1.5, extras: ['porch', 'dormers'] },
  { plan: 'plain', storeys: 1.5, extras: ['porch', 'lean-to'] },
  { plan: 'plain', storeys: 2, longer: 0.8 },
  { plan: 'plain', storeys: 2, hipped: true, extras: ['porch'] },
  { plan: 'gabled', storeys: 1 },
  { plan: 'gabled', storeys: 1, extras: ['porch'] },
  { plan: 'gabled', storeys: 2 },
  { plan: 'gabled', storeys: 2, extras: ['lean-to'] },
  { plan: 'L', storeys: 1, extras: ['dormers'] },
  { plan: 'L', storeys: 1 },
  { plan: 'L', storeys: 2 },
  { plan: 'T', storeys: 1, extras: ['dormers'] },
  { plan: 'T', storeys: 1, longer: 1.2 },
];

/** A shape in the stuff of a tradition. `turn` counts through its walls and roofs. */
export function designOf(shape: Shape, tradition: Tradition, turn: number): CottageDesign {
  const { walls, roofings } = tradition;
  const [walling, roofing] = [walls[turn % walls.length], roofings[turn % roofings.length]];
  const finish = walling === 'timbered' && shape.storeys === 2 ? 'jettied' : walling;
  const design = { ...shape, finish, roofing, palette: tradition } as const;
  if (roofing !== 'thatch') return design;
  // Nothing is let into thatch or built against it.
  return shape.storeys === 2 ? { ...design, roofing: roofings[0] } : { ...design, extras: [] };
}

export function cottageDesigns(random: Random, tradition: Tradition): CottageDesign[] {
  const first = random.integer(0, 99);
  return SHAPES.map((shape, at) => designOf(shape, tradition, first + at));
}
