import { expect, test } from 'vitest';
import { isWalkable, withoutPaths } from '../../src/nodes/settlement/stranded.js';
import { planVillage } from '../../src/settlement/index.js';
import { toLine } from './village-faults.js';
import { entry, villageRecipe } from './village-support.js';

test('a step can be walked only where a cell is wide enough to spread it', () => {
  const climb = (heights) => {
    const zeros = new Float64Array(heights.length);
    return { x: zeros.map((_, at) => at), z: zeros, y: Float64Array.from(heights), leanX: zeros, leanZ: zeros };
  };
  expect(isWalkable(climb([0, 0.8, 1.6, 2.4, 3.2]), [1, 1])).toBe(true);
  expect(isWalkable(climb([0, -0.9, -1.8, -2.7]), [1, 1])).toBe(false);
  expect([1, 4].map((cell) => isWalkable(climb([0, 0, 3, 3]), [cell, cell]))).toEqual([false, true]);
});

test.each([1, 2, 3])(
  'a house that no path reaches goes with all that is its own, and nothing else (seed %i)',
  (seed) => {
    const plan = planVillage({ seed, center: [0, 0], size: 150, recipe: villageRecipe(1, { road: entry(11) }) });
    const house = plan.placements.filter(({ role }) => role === 'building')[2];
    const path = plan.lanes.find(({ id }) => id === `path${house.place.join()}`);
    const left = withoutPaths(plan, [path]);
    /** Things and markers, with their parents spelled out. */
    const listed = ({ placements, markers }) =>
      [...placements, ...markers].map((each) => ({ ...each, parent: placements[each.parent]?.place }));
    const isTile = ({ role }) => role === 'road';
    const isOwn = (each) => each.parent === house.place || (each.role === 'building' && each.place === house.place);
    expect(listed(left).filter((each) => !isTile(each))).toEqual(
      listed(plan).filter((each) => !isTile(each) && !isOwn(each)),
    );
    expect(left.lanes).toEqual(plan.lanes.filter((lane) => lane !== path));

    const isOnLane = ({ at }) => left.lanes.some(({ points }) => toLine(at, points) < 0.5);
    expect(left.placements.filter(isTile)).toEqual(plan.placements.filter(isTile).filter(isOnLane));
    expect(left.placements.filter(isTile).length).toBeLessThan(plan.placements.filter(isTile).length);
    const placed = plan.placements.filter(({ role }) => role === 'building').length - 1;
    expect(left.warnings).toMatchObject([{ code: 'SHORTFALL', wanted: plan.wanted, placed }]);
  },
);
