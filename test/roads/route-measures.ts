// Measures of a road's centre line, taken from a world's plan. They share no code with the planner.

/** The lines of one role in a box, as lists of stations. */
export function linesOf(world, box, role = 'road') {
  return world
    .plan(box)
    .filter((feature) => feature.role === role)
    .map(({ id, points, widths }) => {
      const stations = Array.from(widths, (width, at) => {
        const [x, y, z] = points.subarray(3 * at);
        return { x, y, z, width, along: 0 };
      });
      stations.forEach((station, at) => {
        if (at > 0) station.along = stations[at - 1].along + apart(station, stations[at - 1]);
      });
      return Object.assign(stations, { id });
    });
}

export const apart = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);
export const lengthOf = (line) => line.at(-1).along;
export const nearestTo = (line, to) => line.reduce((best, each) => (apart(each, to) < apart(best, to) ? each : best));
const most = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
const headingAt = (line, at) => {
  const [from, to] = [line[Math.max(at - 1, 0)], line[Math.min(at + 1, line.length - 1)]];
  return Math.atan2(to.z - from.z, to.x - from.x);
};

/** The line moved sideways: -1 and 1 are its edges. */
function sideOf(line, across) {
  return line.map((station, at) => {
    const [heading, offset] = [headingAt(line, at), (across * station.width) / 2];
    return { ...station, x: station.x - offset * Math.sin(heading), z: station.z + offset * Math.cos(heading) };
  });
}

/** Along the centre and both edges. */
export function steepestGrade(line) {
  const sides = [-1, 0, 1].map((across) => sideOf(line, across));
  return most(
    sides.flatMap((side) => side.slice(1).map((to, at) => Math.abs(to.y - side[at].y) / apart(to, side[at]))),
  );
}

/** The radians that it turns at each inner station. */
function turnsOf(line) {
  return line.slice(2).map((c, at) => {
    const [a, b] = [line[at], line[at + 1]];
    const turn = Math.atan2(c.z - b.z, c.x - b.x) - Math.atan2(b.z - a.z, b.x - a.x);
    return Math.atan2(Math.sin(turn), Math.cos(turn));
  });
}

export function leastRadius(line) {
  return (
    1 / most([0, ...turnsOf(line).map((turn, at) => (2 * Math.abs(Math.sin(turn))) / apart(line[at], line[at + 2]))])
  );
}

export const totalTurn = (line) => turnsOf(line).reduce((sum, turn) => sum + Math.abs(turn), 0);

/** The most that the grade changes in a metre. */
export function sharpestCrest(line) {
  const grades = line.slice(1).map((to, at) => (to.y - line[at].y) / apart(to, line[at]));
  return most([0, ...grades.slice(1).map((grade, at) => Math.abs(grade - grades[at]) / apart(line[at], line[at + 1]))]);
}

/** The least distance between stations that are on different legs: much farther apart by road. */
function leastGap(line) {
  let least = Infinity;
  for (const [at, a] of line.entries()) {
    for (let other = at + 1; other < line.length; other++) {
      const distance = apart(a, line[other]);
      if (distance < least && line[other].along - a.along > 2 * distance) least = distance;
      if (distance > 100) other += 20;
    }
  }
  return least;
}

/** Where the surfaces of two lines overlap: the step between their heights, and the angle from 0 to 90 degrees. */
export function meetings(line, other) {
  return line.flatMap((station, at) => {
    const near = nearestTo(other, station);
    if (apart(near, station) > (near.width + station.width) / 2) return [];
    const cosine = Math.abs(Math.cos(headingAt(line, at) - headingAt(other, other.indexOf(near))));
    return [{ ...station, step: Math.abs(station.y - near.y), angle: (Math.acos(cosine) * 180) / Math.PI }];
  });
}

/** The least height above water, and the stations that are over water but on no bridge. `land` is the one built on. */
function overWater(line, bridges, land) {
  let freeboard = Infinity;
  const unbridged = [];
  for (const side of [-1, 0, 1].map((across) => sideOf(line, across))) {
    const positions = { x: Float64Array.from(side, ({ x }) => x), z: Float64Array.from(side, ({ z }) => z) };
    const waters = land.works.flatMap((works) => (works.waterLevels ? [works.waterLevels(positions)] : []));
    side.forEach(({ x, y, z }, at) => {
      const level = Math.max(land.seaLevel ?? -Infinity, ...waters.map((levels) => levels[at]));
      freeboard = Math.min(freeboard, y - level);
      const isCarried = (bridge) => bridge.slice(1, -1).some((station) => apart(station, line[at]) === 0);
      if (land.surface.heightAt(x, z) <= level && !bridges.some(isCarried)) unbridged.push(line[at]);
    });
  }
  return { freeboard, unbridged };
}

/** Each promise of a found road that a line breaks, in words. */
export function faultsOf(line, { bridges, land, bounds, maxGrade = 0.12, minRadius = 2.4 * line[0].width }) {
  const { freeboard, unbridged } = overWater(line, bridges, land);
  const [grade, radius, gap] = [steepestGrade(line), leastRadius(line), leastGap(line)];
  const isOutside = ({ x, z }) => x < bounds[0] || z < bounds[1] || x > bounds[2] || z > bounds[3];
  return [
    !(grade <= maxGrade) && `grade ${grade}`,
    !(radius >= minRadius * 0.999) && `radius ${radius}`,
    gap < line[0].width + 2 * Math.max(...land.surface.cellSize) && `legs ${gap} m apart`,
    freeboard < 0.3 && `${freeboard} m above water`,
    unbridged.length > 0 && `no bridge at ${unbridged[0].x}, ${unbridged[0].z}`,
    bounds && [-1, 1].some((across) => sideOf(line, across).some(isOutside)) && 'outside the bounds',
  ].flatMap((fault) => (fault ? [`${line.id}: ${fault}`] : []));
}
