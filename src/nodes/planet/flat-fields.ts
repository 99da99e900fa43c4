import type { NodeContext } from '../../graph/define-node.js';
import { directionAt, FACES } from '../../planet/cube-sphere.js';
import { placesAt } from '../../planet/places.js';
import type { Field } from '../../values/field.js';

/** Whether a field differs from place to place on the sphere, but never with y alone. */
function isFlat(field: Field, radius: number): boolean {
  if (field.constant !== undefined) return false;
  const places = placesAt(
    FACES.flatMap((face) => [directionAt(1, face, 0.31, 0.23), directionAt(1, face, 0.62, 0.87)]),
    radius,
  );
  const values = field.sample(places);
  if (values.every((value) => value === values[0])) return false;
  // The opposite y finds most fields out. A smaller one finds those that mirror the hemispheres on purpose.
  return [-1, 0.4].every((share) =>
    field.sample({ ...places, y: places.y.map((y) => share * y) }).every((value, row) => value === values[row]),
  );
}

/** Warns of each of some parameters whose field was made for a land. */
export function warnOfFlatFields(
  context: NodeContext,
  radius: number,
  fields: Record<string, Field | undefined>,
): void {
  const message =
    'this field ignores y, so the hemispheres mirror each other and the equator is streaked. Give a noise dimensions: 3.';
  for (const [name, field] of Object.entries(fields))
    if (field && isFlat(field, radius)) context.warn({ code: 'FLAT_FIELD', message }, [name]);
}
