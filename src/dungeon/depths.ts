import type { Link, Room } from './dungeon.js';

/** Gives each room its depth: the fewest links between it and the first. */
export function measureDepths(first: number, rooms: readonly Room[], links: readonly Link[]): void {
  const neighbours = rooms.map((): number[] => []);
  for (const { rooms: ends } of links) for (const end of [0, 1]) neighbours[ends[end]].push(ends[1 - end]);
  const depths = new Map([[first, 0]]);
  for (const [room, depth] of depths)
    for (const next of neighbours[room]) if (!depths.has(next)) depths.set(next, depth + 1);
  for (const [index, room] of rooms.entries()) room.depth = depths.get(index) ?? 0;
}
