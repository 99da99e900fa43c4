import type { NodeContext } from '../../graph/define-node.js';
import { contentHash } from '../../math/content-hash.js';
import { distancesAlong } from '../../path/distances.js';
import type { Rules } from '../../roads/plan/country.js';
import { followLine } from '../../roads/plan/follow-line.js';
import type { Course, Laid } from '../../roads/plan/lay-route.js';
import { type Box, boxesTouch, boxOwns, padBox } from '../../values/box.js';
import type { ShapeSource, Shapes } from '../../values/features.js';
import { formatId } from '../../values/ids.js';
import type { Land } from '../../values/land.js';
import { checkLimit, formatCount } from '../../values/limits.js';
import { boxOfSamples, rangeOf } from '../../values/samples.js';
import { lazy } from '../../values/value.js';
import { countryOf, WIDTHS } from './planning.js';
import type { RouteSource } from './road-works.js';

interface Followed {
  readonly box: Box;
  key(): string;
  laid(): Laid;
}

/** A shape's line. `width` holds where the shape has none of its own, or everywhere if `ownWidths` is false. */
function courseOf(shapes: Shapes, row: number, salt: string, width: number, ownWidths: boolean): Course {
  const closed = shapes.geometry === 'polygon';
  const [first, count] = [shapes.starts[row], shapes.starts[row + 1] - shapes.starts[row]];
  const column = (values: Float64Array): Float64Array =>
    new Float64Array(count + Number(closed)).map((_, at) => values[first + (at % count)]);
  const [x, y, z] = [shapes.x, shapes.y, shapes.z].map(column);
  const given = ownWidths ? shapes.cornerAttributes?.width : undefined;
  const widths = given ? column(given).map((own) => Math.max(own, WIDTHS.min)) : x.map(() => width);
  const roll = shapes.cornerAttributes?.roll;
  const rolls = roll?.some((degrees) => degrees !== 0) ? column(roll) : undefined;
  return {
    id: formatId({ ...shapes.ids, prefix: salt }, row),
    x,
    y,
    z,
    widths,
    rolls,
    closed,
    absolute: shapes.absolute,
  };
}

/** A road along each of the shapes. */
export function followedRoutes(
  context: NodeContext,
  land: Land,
  along: ShapeSource,
  rules: Rules,
  ownWidths: boolean,
): RouteSource {
  const country = countryOf(land, undefined);
  const follow = (course: Course): Followed => {
    const [length, width] = [rangeOf(distancesAlong(course))[1], rangeOf(course.widths)[1]];
    if (!(length >= 1)) context.fail('INVALID_VALUE', 'found a line shorter than 1 m. Make it longer.', ['path']);
    if (width > WIDTHS.max)
      context.fail('INVALID_VALUE', `found a width of ${width} m; a road has at most ${WIDTHS.max}.`, ['path']);
    checkLimit('roadLength', length, 'metres of line for a road to follow', 'Divide it among several roads.');
    const box = padBox(boxOfSamples(course), width);
    const key = lazy(() => contentHash(course, rules, land.groundKey(padBox(box, width + 2))));
    return { box, key, laid: lazy(() => context.cached(`route ${key()}`, () => followLine(country, course, rules))) };
  };
  const known = new WeakMap<Shapes, Followed[]>();
  const touching = (box: Box): Followed[] => {
    const shapes = along.inBox(padBox(box, WIDTHS.max));
    if (!known.has(shapes)) {
      const rows = Array.from({ length: shapes.count }, (_, row) => row);
      known.set(
        shapes,
        rows.map((row) => follow(courseOf(shapes, row, context.salt, rules.width, ownWidths))),
      );
    }
    return (known.get(shapes) as Followed[]).filter((each) => boxesTouch(each.box, box));
  };
  context.tally({
    count: (box) =>
      touching(box)
        .map(({ laid }) => laid())
        .filter(({ route, missed }) => missed !== undefined && boxOwns(box, route.x[missed], route.z[missed])).length,
    warning: (missed) => ({
      code: 'JUNCTION_MISSED',
      message: `${formatCount(missed)} of its lines cannot meet a road at its height. Raise maxGrade, or move the junction.`,
      missed,
    }),
  });
  return {
    key: (box) => contentHash(touching(box).map(({ key }) => key())),
    routes: (box) => touching(box).map(({ laid }) => laid().route),
  };
}
