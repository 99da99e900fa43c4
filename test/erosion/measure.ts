// Slow, plain measures of a map of { heights, columns, rows, cellSize }, which share nothing with the kernel.

const AROUND = [-1, 0, 1].flatMap((dz) => [-1, 0, 1].map((dx) => [dx, dz])).filter(([dx, dz]) => dx || dz);

function onEdge({ columns, rows }, at) {
  return at < columns || at >= (rows - 1) * columns || at % columns === 0 || at % columns === columns - 1;
}

/** The rise over run in x and z at each sample; none on the edges. */
export function gradientsOf(map) {
  const { heights, columns, cellSize } = map;
  return Array.from(heights, (_, at) =>
    [1, columns].map((step) => (onEdge(map, at) ? 0 : (heights[at + step] - heights[at - step]) / (2 * cellSize))),
  );
}

export const slopesOf = (map) => gradientsOf(map).map(([x, z]) => Math.hypot(x, z));

/** The level at which water stands on each sample, lowered from the edges until nothing changes. */
function waterLevels(map, fall) {
  const { heights, columns } = map;
  const offsets = AROUND.map(([dx, dz]) => dx + dz * columns);
  const levels = Float64Array.from(heights, (height, at) => (onEdge(map, at) ? height : Infinity));
  for (let changed = true, sweep = 0; changed; sweep++) {
    changed = false;
    for (let k = 0; k < levels.length; k++) {
      const at = sweep % 2 ? levels.length - 1 - k : k;
      for (let n = 0; n < 8 && levels[at] > heights[at]; n++) {
        const level = Math.max(heights[at], levels[at + offsets[n]] + fall);
        changed ||= level < levels[at];
        levels[at] = Math.min(levels[at], level);
      }
    }
  }
  return levels;
}

export const hollowDepths = (map) => waterLevels(map, 0).map((level, at) => level - map.heights[at]);

/** How many samples drain through each, by the steepest way down once hollows are full. */
export function drain(map) {
  const levels = waterLevels(map, 1e-6);
  const through = new Float64Array(levels.length).fill(1);
  for (const at of [...levels.keys()].sort((a, b) => levels[b] - levels[a])) {
    if (onEdge(map, at)) continue;
    const slopes = AROUND.map(([dx, dz]) => (levels[at] - levels[at + dx + dz * map.columns]) / Math.hypot(dx, dz));
    const [dx, dz] = AROUND[slopes.indexOf(Math.max(...slopes))];
    through[at + dx + dz * map.columns] += through[at];
  }
  return through;
}
