// A house or a tower as a node describes it, and what dragging its handles makes of that.

import type { Vec2 } from 'worldloom';
import { type HeightAt, type House, type HouseMeasures, measureHouse, type Opening } from 'worldloom/masonry';
import { clamp, DEGREE } from 'worldloom/math';
import { along, roundedPlace, roundedTo, turned } from '../plane.js';
import type { NodeData } from './node-changes.js';

/** One of a node's `centers`. */
interface Place extends Pick<House, 'yaw' | 'storeys'> {
  readonly at: Vec2;
}

export type HouseNode = NodeData & Omit<House, 'size'> & { size?: number | Vec2; centers?: readonly (Vec2 | Place)[] };

const SHAPE_KEYS = [
  ...['type', 'yaw', 'radius', 'outline', 'courtyards', 'storeys', 'storeyHeight', 'thickness', 'floorLevel'],
  ...['roof', 'roofPitch', 'brickSize', 'openings', 'chimneys'],
];
const LEAST_SIDE = 2;
const USUAL_STOREY = 3;
const PITCHES = { least: 10, most: 75 };

export function isHouse(node: NodeData | undefined): node is HouseNode {
  // Towers along a line have no places of their own to drag.
  return node?.type === 'house' || (node?.type === 'tower' && node.path === undefined);
}

export function placesOf({ centers, center = [0, 0] }: HouseNode): Place[] {
  return (centers ?? [center]).map(
    (place) => ('at' in place && !Array.isArray(place) ? place : { at: place }) as Place,
  );
}

/** Undefined unless it is a rectangle. */
export function sizeOf({ type, size, radius, outline }: HouseNode): Vec2 | undefined {
  if (typeof size === 'number') return [size, size];
  return size ?? (type === 'house' && !radius && !outline ? [8, 6] : undefined);
}

/** Throws if it cannot be built. */
export function measure(node: HouseNode, place: number, ground?: HeightAt): HouseMeasures {
  const { at, ...own } = placesOf(node)[place];
  const shape = Object.fromEntries(SHAPE_KEYS.map((key) => [key, node[key]]));
  return measureHouse({ ...shape, size: sizeOf(node), center: at, ...own } as House, { ground });
}

/** Changes one of a node's houses alone. */
export function withPlace(node: HouseNode, place: number, change: Partial<Place>): HouseNode {
  if (!node.centers) {
    const { at = node.center, ...own } = change;
    return { ...node, center: at, ...own };
  }
  const next = { ...placesOf(node)[place], ...change };
  return { ...node, centers: node.centers.with(place, Object.keys(next).length === 1 ? next.at : next) };
}

/** Openings and chimneys keep their places on the walls and the roof. */
function stretched(node: HouseNode, [x, z]: Vec2): HouseNode {
  const scaled = (at: Vec2): Vec2 => roundedPlace([at[0] * x, at[1] * z]);
  return {
    ...node,
    openings: node.openings?.map((opening) => ({ ...opening, at: scaled(opening.at) })),
    chimneys: Array.isArray(node.chimneys) ? node.chimneys.map(scaled) : node.chimneys,
    courtyards: node.courtyards?.map((ring) => ring.map(scaled)),
  };
}

/** Moves the side at the `sign` end of an axis outward. The opposite one stays, unless `both` or the node has several. */
export function withSideMoved(node: HouseNode, axis: number, sign: number, metres: number, both: boolean): HouseNode {
  const size = sizeOf(node) as Vec2;
  const isEven = both || node.centers !== undefined;
  const side = Math.max(roundedTo(size[axis] + metres * (isEven ? 2 : 1), 0.1), Math.min(LEAST_SIDE, size[axis]));
  const next: Vec2 = axis === 0 ? [side, size[1]] : [size[0], side];
  const resized = { ...stretched(node, [next[0] / size[0], next[1] / size[1]]), size: next };
  if (isEven) return resized;
  const shift = turned(along(next, size, -1), node.yaw ?? 0);
  return { ...resized, center: roundedPlace(along(node.center ?? [0, 0], shift, sign / 2)) };
}

export function withRadius(node: HouseNode, from: number, to: number): HouseNode {
  const radius = Math.max(roundedTo(to, 0.1), Math.min(LEAST_SIDE / 2 + 0.2, from));
  return { ...stretched(node, [radius / from, radius / from]), radius };
}

export function sizesOf({ sill = 0, shape, width, height }: Opening): { sill: number; width: number; height: number } {
  const across = width ?? (sill <= 0 ? 1.2 : 0.9);
  return { sill, width: across, height: height ?? (shape === 'round' ? across : sill <= 0 ? 2.2 : 1.3) };
}

/** Walls about this high above the floor: more storeys as they rise, and never lower than the highest opening. */
export function withHeight(node: HouseNode, place: number, from: HouseMeasures, metres: number): HouseNode {
  const tops = (node.openings ?? []).map(sizesOf).map(({ sill, height }) => sill + height);
  const least = Math.max(2.1, ...tops);
  const wanted = Math.max(metres, least);
  const count = (storey: number): number => clamp(Math.round(wanted / storey), 1, 40);
  // The others share its storey height.
  if (node.centers) {
    const storeys = Math.max(count(from.storeyHeight), Math.ceil(least / from.storeyHeight - 1e-6));
    return withPlace(node, place, { storeys });
  }
  const isUnusual = from.storeyHeight > 4.6 || (from.storeys > 1 && from.storeyHeight > 3.8);
  const storeys = count(isUnusual ? from.storeyHeight : USUAL_STOREY);
  const courses = Math.max(Math.round(wanted / storeys / from.course), Math.ceil(least / storeys / from.course - 1e-6));
  const storeyHeight = roundedTo(courses * from.course, 0.001);
  return {
    ...node,
    storeys: storeys === from.storeys ? node.storeys : storeys,
    storeyHeight: Math.abs(storeyHeight - from.storeyHeight) < 0.002 ? node.storeyHeight : storeyHeight,
  };
}

function isPitched({ roof }: HouseMeasures): boolean {
  return roof !== 'battlements' && roof !== 'none';
}

/** Metres from the eaves to the peak. */
export function riseOf(measures: HouseMeasures): number {
  return isPitched(measures) ? measures.peak.inset * Math.tan(measures.roofPitch * DEGREE) : 0;
}

/** A roof that is pushed flat becomes battlements, and those that are pulled up become a roof. */
export function withRise(node: HouseNode, from: HouseMeasures, metres: number): HouseNode {
  const pitch = Math.atan2(metres, from.peak.inset) / DEGREE;
  if (pitch < PITCHES.least / 2) return isPitched(from) ? { ...node, roof: 'battlements', roofPitch: undefined } : node;
  const raised = 'radius' in from.footprint ? 'cone' : node.type === 'tower' ? 'hip' : 'gable';
  const roofPitch = clamp(Math.round(pitch), PITCHES.least, PITCHES.most);
  return { ...node, roof: isPitched(from) ? node.roof : raised, roofPitch };
}

/** The outline and then the courtyards, as they are written. */
export function ringsOf({ outline, courtyards = [] }: HouseNode): (readonly Vec2[])[] {
  return outline ? [outline, ...courtyards] : [];
}

export function withRing(node: HouseNode, ring: number, corners: readonly Vec2[]): HouseNode {
  return ring === 0 ? { ...node, outline: corners } : { ...node, courtyards: node.courtyards?.with(ring - 1, corners) };
}
