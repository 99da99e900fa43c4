import { checkChoice, checkCoordinates, checkCount, checkList, checkRange, refuse } from '../mesh/check-options.js';
import { cleanRings, turn } from '../mesh/rings.js';
import type { Vec2 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { FITTINGS, type Opening, SHAPES } from './building.js';

export type CheckedOpening = Required<Omit<Opening, 'yaw' | 'depth'>> &
  Pick<Opening, 'yaw' | 'depth'> & {
    /** It may not slide clear of a corner. */
    readonly fixed?: boolean;
  };

/** Metres. A plank or a pane as large as the hole must fit in a brick's record. */
const LARGEST = 15;
/** Of a shape. Each side is a stone at least. */
const MOST_CORNERS = 200;

export function checkPlace(name: string, value: Vec2): Vec2 {
  if (!Array.isArray(value) || value.length !== 2) refuse(name, value, 'two numbers, [x, z]');
  checkCoordinates(name, value);
  return [value[0], value[1]];
}

function checkShape(name: string, shape: CheckedOpening['shape']): CheckedOpening['shape'] {
  if (!Array.isArray(shape)) {
    checkChoice(name, shape as string, SHAPES);
    return shape;
  }
  checkCount(`${name}.length`, shape.length, 3, MOST_CORNERS);
  const [ring] = cleanRings(name, [shape]);
  const dent = ring.find((corner, at) => turn(ring.at(at - 1) as Vec2, corner, ring[(at + 1) % ring.length]) < 0);
  if (dent) refuse(`${name}'s corner`, dent, 'a convex outline: this corner points inward');
  return ring.map(([x, y]) => [x, y]);
}

/** Copies, with their defaults. `housed` says whether they are a house's, which are closed unless told otherwise. */
export function checkOpenings(openings: readonly Opening[] = [], housed: boolean): CheckedOpening[] {
  return Array.from(checkList('openings', openings), (opening, index) => {
    const name = `openings[${index}]`;
    if (typeof opening !== 'object' || opening === null) refuse(name, opening, 'an opening, such as { at: [2, 0] }');
    checkKeys(opening, 'at width height sill shape fitting yaw depth');
    const { sill = 0, yaw, depth } = opening;
    const door = sill <= 0;
    const { width = door ? 1.2 : 0.9, shape = 'arched' } = opening;
    const { height = shape === 'round' ? width : door ? 2.2 : 1.3 } = opening;
    const { fitting = !housed ? 'none' : door ? 'door' : 'glass' } = opening;
    checkRange(`${name}.width`, width, 0.1, LARGEST);
    checkRange(`${name}.height`, height, 0.1, LARGEST);
    checkRange(`${name}.sill`, sill, -200, 200);
    checkChoice(`${name}.fitting`, fitting, FITTINGS);
    if (yaw !== undefined) checkRange(`${name}.yaw`, yaw, -3600, 3600);
    if (depth !== undefined) checkRange(`${name}.depth`, depth, 0.05, 50);
    const at = checkPlace(`${name}.at`, opening.at);
    return { at, width, height, sill, shape: checkShape(`${name}.shape`, shape), fitting, yaw, depth };
  });
}
