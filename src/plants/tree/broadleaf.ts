import type { Foliage, Host } from './canopy.js';
import { addBalls, addShell, LEAST_FOR_BALLS } from './clump-cores.js';
import { planClumps } from './clumps.js';
import { BREADTH, coaterFor } from './coat/coater.js';

interface Habit {
  squash: number;
  heart: boolean;
  /** The share of a clump that is solid, seen from near. */
  core: number;
  /** The greatest distance of a leaf from its clump's centre, in radii. */
  reach: number;
  /** The area of the leaves as a share of the clumps' open surface. */
  cover: number;
  hang: number;
}

const DENSE: Habit = { squash: 0.8, heart: true, core: 0.9, reach: 0.97, cover: 0.4, hang: 0.5 };
const AIRY: Habit = { squash: 1.25, heart: false, core: 0.42, reach: 0.95, cover: 0.3, hang: 1.6 };

/** With no more triangles than this, the cores must stand for the whole clumps. */
const FEW_TRIANGLES = 600;

/** Clumps of leaves round solid cores: `clumps` are dense, and `leaves` let the sky through. */
export function broadleaf(host: Host): Foliage {
  const habit = host.traits.foliage === 'clumps' ? DENSE : AIRY;
  const clumps = planClumps(host, habit);
  const sampler = coaterFor(clumps, host.palette);
  const open = clumps.list.map((clump) => sampler.openShare(clump));
  const areas = clumps.list.map(({ radius }, index) => 4 * Math.PI * radius * radius * clumps.squash * open[index]);
  const area = areas.reduce((sum, each) => sum + each, 0);
  return (surface, triangles) => {
    if (triangles < LEAST_FOR_BALLS) return addShell(surface, host, clumps, triangles);
    const end = surface.triangleCount + triangles;
    const leavesLeft = (): number => Math.floor((end - surface.triangleCount) / 2);
    const near = triangles > FEW_TRIANGLES;
    const cores = near ? (0.08 + 0.12 * habit.core) * triangles : Math.min(triangles, 50 + 0.5 * triangles);
    const core = near ? habit.core : 0.74 + 0.32 * habit.core;
    addBalls(surface, host, clumps, cores, core);

    const depths = [core - 0.08, Math.max(core + 0.05, habit.reach)] as const;
    const fitting = Math.sqrt((2 * habit.cover * area) / (BREADTH * leavesLeft()));
    const length = host.traits.leafSize * Math.min(fitting, 0.55 * clumps.list[0].radius);
    const coater = coaterFor(clumps, host.palette);
    let areaLeft = area;
    clumps.list.forEach((clump, index) => {
      const count = leavesLeft();
      const tries = Math.round((count * areas[index]) / Math.max(areaLeft, areas[index]) / open[index]);
      const seed = host.random.integer(0, 0x3fffffff);
      coater.addLeaves(surface, clump, { count, tries, seed, length, hang: habit.hang, depths });
      areaLeft -= areas[index];
    });
  };
}
