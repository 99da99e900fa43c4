// What a new node is given, so that it is valid and can be seen at once.

import type { Vec2 } from 'worldloom';
import { clamp } from 'worldloom/math';
import type { Data } from '../document/data.js';
import { boundsOf } from './written.js';

/** Where new things go. */
export interface Site {
  readonly center: Vec2;
  /** Of the largest square about it that lies in the world, in metres. */
  readonly width: number;
}

/** Near a place if one is given, but well inside the world. */
export function siteOf(data: Data, near?: Vec2): Site {
  const [x, z] = near ?? [0, 0];
  const [minX, minZ, maxX, maxZ] = boundsOf(data) ?? [x - 100, z - 100, x + 100, z + 100];
  const within = (wanted: number | undefined, low: number, high: number): number =>
    Math.round(clamp(wanted ?? (low + high) / 2, 0.8 * low + 0.2 * high, 0.2 * low + 0.8 * high));
  const center: Vec2 = [within(near?.[0], minX, maxX), within(near?.[1], minZ, maxZ)];
  return { center, width: 2 * Math.min(center[0] - minX, maxX - center[0], center[1] - minZ, maxZ - center[1]) };
}

/** The type of node that is made for a needed input when the document has none of its kind. */
export const PROVIDERS: Readonly<Record<string, string>> = {
  land: 'terrain',
  field: 'noise',
  points: 'poisson-points',
  shapes: 'spline',
  asset: 'box',
  volume: 'volume',
};

/** Needed inputs that take only one type of node, by the input's name. */
export const NAMED_PROVIDERS: Readonly<Record<string, string>> = { planet: 'planet', volume: 'volume', sites: 'sites' };

/** For the types whose schemas alone give nothing worth seeing. */
export function starterOf(type: string, { center, width }: Site): Data {
  const at = (reach: number, ...places: Vec2[]): Vec2[] =>
    places.map(([x, z]) => [Math.round(center[0] + reach * x), Math.round(center[1] + reach * z)]);
  const line = (reach: number): Vec2[] => at(reach, [-1, 0.2], [-0.3, -0.2], [0.3, 0.2], [1, -0.2]);
  const third = Math.max(1, Math.round(width / 3));
  const patch = { size: Math.min(third, 60), cellSize: 6, center };
  const starters: Record<string, Data> = {
    road: { through: line(0.45 * width) },
    path: { through: line(0.45 * width), width: 8, falloff: 12 },
    spline: { through: line(Math.min(third, 40)) },
    wall: { through: line(Math.min(third, 14)) },
    polygon: { through: at(third, [-1, 0.7], [0, -1], [1, 0.7]) },
    points: { at: at(Math.min(third, 20), [-1, 0], [0, 0], [1, 0]) },
    circle: { center, radius: Math.ceil(third / 2), falloff: Math.ceil(third / 2) },
    rectangle: { center, size: third, falloff: Math.ceil(third / 2) },
    house: { center },
    tower: { center },
    village: { center, size: width < 160 ? Math.max(60, Math.round(0.9 * width)) : undefined },
    farm: { center },
    cemetery: { center },
    'grid-mesh': patch,
    'grid-points': patch,
    'filter-distance': { max: 20 },
    prune: { gap: 4 },
    along: { spacing: 4 },
    place: { assets: ['oak'] },
    cover: { kinds: 'grass' },
    model: { asset: 'rock' },
    bend: { asset: 'rock' },
    extrude: {
      outline: [
        [-1, -1],
        [1, -1],
        [0, 1],
      ],
    },
    revolve: {
      profile: [
        [0, 0],
        [1, 0],
        [0.6, 1],
        [0, 2],
      ],
    },
    simplify: { ratio: 0.5 },
    clamp: { min: 0, max: 1 },
    lsystem: { axiom: 'A', rules: ['A -> F[&A]/[&A]/[&A]'], steps: 4, angle: 30 },
    wfc: { kit: 'town', size: [10, 4, 10] },
    'sdf-capsule': {
      through: [
        [-10, 0, 0],
        [10, 0, 0],
      ],
    },
  };
  return Object.hasOwn(starters, type) ? starters[type] : {};
}
