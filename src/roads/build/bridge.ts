// A bay of a stone bridge: side walls, an arch, piers that reach the ground, and parapets.

import { hashInteger } from '../../math/hash.js';
import type { Vec3 } from '../../values/box.js';
import type { Ground } from '../../values/land.js';
import type { Positions } from '../../values/samples.js';
import { mix, move } from '../../values/vectors.js';
import { type Arch, archOf, type Bay, HALF_PIER, type Sounding } from './bays.js';
import type { Deck } from './deck.js';
import { type Face, faceBetween, flankOf } from './flank.js';
import { addParapet, PARAPET_THICKNESS } from './parapet.js';
import type { Mason } from './stonework.js';

/** Metres that walls go into the ground. */
const FOOTING = 0.6;
/** The depth of an arch's ring, and the usual width of a stone of it. */
const RING = 0.52;
const VOUSSOIR = 0.45;
/** How far a pier's point stands out from the wall. */
const CUTWATER = 1;
/** An end wall lies across the road, and stops well beneath it. */
const END_WALL_TOP = -0.4;

export interface BridgeSite {
  readonly deck: Deck;
  /** The land's final ground. */
  readonly ground: Ground;
  readonly hash: number;
  waterLevels(positions: Positions): Float64Array;
  /** Whether another road joins at a place on the deck's edge, so that a parapet would bar it. */
  isJunction(place: Vec3): boolean;
}

/** A wall's `bottom` that is under the ground, also a little before and behind its face. */
export function footingOf(face: Face, ground: Ground): (along: number) => number {
  return (along) => {
    const depths = [-0.5, 0.2].map((out) => {
      const [x, y, z] = face(along, 0, out);
      return ground.heightAt(x, z) - y;
    });
    return Math.min(...depths) - FOOTING;
  };
}

function soundingOf(walls: readonly Face[], site: BridgeSite): Sounding {
  return (along) => {
    const [left, right] = walls.map((wall) => wall(along, 0, 0));
    const places = [left, mix(left, right, 0.5), right];
    const [x, z] = [0, 2].map((axis) => Float64Array.from(places, (place) => place[axis]));
    const levels = site.waterLevels({ x, z });
    const heights = places.map((_, at) => site.ground.heightAt(x[at], z[at]));
    const deck = places[1][1];
    const water = Math.max(...levels.filter((level, at) => heights[at] <= level));
    return { ground: Math.min(...heights) - deck, water: water - deck };
  };
}

/** The ring's stones on both walls, the keystone largest, and the barrel between them. */
function addArch(mason: Mason, walls: readonly Face[], arch: Arch, hash: number): void {
  const count = 2 * Math.ceil((arch.radius * arch.sweep) / VOUSSOIR) + 1;
  const rings = walls.map(
    (wall): Face =>
      (along, up, out) =>
        wall(along, up, out + 0.06),
  );
  for (let index = 0; index < count; index++) {
    const [start, end] = [index, index + 1].map((edge) => arch.sweep * ((2 * edge) / count - 1));
    const isKey = 2 * index + 1 === count;
    const depth = isKey ? RING + 0.1 : RING + 0.09 * (index % 2);
    const outline = [arch.at(start, 0), arch.at(end, 0), arch.at(end, depth), arch.at(start, depth)];
    const own = hashInteger(hash, index);
    rings.forEach((ring, side) => {
      const color = mason.tone(hashInteger(own, side), 1.16);
      mason.stone(ring, outline, isKey ? 0.1 : 0.04, color);
      const rim = outline.slice(2);
      const back = [...rim.map((at) => ring(...at, 0)), ...rim.toReversed().map((at) => ring(...at, -0.09))];
      mason.slab(back, ring(...outline[0], 0), color);
    });
    const [[fromLeft, fromRight], [toLeft, toRight]] = outline
      .slice(0, 2)
      .map((at) => rings.map((ring) => ring(...at, 0)));
    const joints = index % 2 === 0 ? [0, 0.12, 0.37, 0.63, 0.88, 1] : [0, 0.22, 0.5, 0.78, 1];
    for (let at = 1; at < joints.length; at++) {
      const [a, b] = [joints[at - 1], joints[at]];
      const corners = [
        mix(fromLeft, fromRight, a),
        mix(fromLeft, fromRight, b),
        mix(toLeft, toRight, b),
        mix(toLeft, toRight, a),
      ];
      mason.slab(corners, rings[0](...outline[2], 0), mason.tone(hashInteger(own, 2 + at), 0.85));
    }
  }
}

/** A straight wall from `top` down into the ground. */
function addFooted(
  mason: Mason,
  site: BridgeSite,
  ends: readonly Vec3[],
  behind: Vec3,
  top: number,
  hash: number,
): void {
  const { face, length } = faceBetween(ends[0], ends[1], behind);
  mason.wall(face, { from: 0, to: length, top, bottom: footingOf(face, site.ground) }, hash);
}

/** The point of a pier, which parts the stream, under a sloping cap. */
function addCutwater(mason: Mason, site: BridgeSite, wall: Face, along: number, hash: number): void {
  const top = -1.05;
  const [behind, point] = [wall(along, 0, -1), wall(along, 0, CUTWATER)];
  const up = (place: Vec3): Vec3 => move(place, [0, top, 0]);
  for (const turn of [-1, 1]) {
    const root = wall(along + turn * (HALF_PIER - 0.1), 0, 0);
    addFooted(mason, site, [root, point], behind, top, hashInteger(hash, turn));
    mason.slab([up(root), up(point), wall(along, -0.25, 0)], up(behind), mason.tone(hash, 1.1));
  }
}

export function addBay(mason: Mason, site: BridgeSite, bay: Bay): void {
  const flanks = [-1, 1].map((side) => flankOf(site.deck, side));
  const walls = flanks.map(
    (flank): Face =>
      (along, up, out) =>
        flank(along, up, out + PARAPET_THICKNESS),
  );
  const arch = archOf(bay, soundingOf(walls, site));
  const hash = hashInteger(site.hash, bay.index);
  walls.forEach((wall, side) => {
    const own = hashInteger(hash, side);
    const bottom = footingOf(wall, site.ground);
    mason.wall(wall, { from: bay.from, to: bay.to, top: 0, bottom, arch }, own);
    addParapet(mason, flanks[side], bay, site.isJunction, own);
    if (!bay.isFirst) addCutwater(mason, site, wall, bay.from, hashInteger(own, -1));
  });
  const across = (along: number, behind: number, top: number, purpose: number): void => {
    const ends = walls.map((wall) => wall(along, 0, 0));
    addFooted(
      mason,
      site,
      ends,
      mix(walls[0](behind, 0, 0), walls[1](behind, 0, 0), 0.5),
      top,
      hashInteger(hash, purpose),
    );
  };
  if (bay.isFirst) across(bay.from, bay.from + 0.5, END_WALL_TOP, 2);
  if (bay.isLast) across(bay.to, bay.to - 0.5, END_WALL_TOP, 3);
  if (!arch) return;
  addArch(mason, walls, arch, hashInteger(hash, 4));
  across(arch.from, arch.from - 0.5, arch.spring, 5);
  across(arch.to, arch.to + 0.5, arch.spring, 6);
}
