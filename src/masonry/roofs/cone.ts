// A conical roof: rings of tiles that flare towards the eaves.

import { hashInteger } from '../../math/hash.js';
import { clamp, hypot } from '../../math/scalar.js';
import { cosDegrees, sinDegrees } from '../../math/trigonometry.js';
import type { Vec2, Vec3 } from '../../values/box.js';
import type { Bed, Curve, Row } from '../bricks/chunk-writer.js';
import { heading, UPRIGHT } from '../rotations.js';
import type { Roofline } from './chimneys.js';
import { type Band, bandsOf, heightOn, placeOn } from './cone-profile.js';
import { layFinial } from './finial.js';
import {
  around,
  BOARDS,
  DRIP,
  filling,
  OAK,
  RAFTER,
  RAGGED,
  SHEET_HEIGHT,
  type Stuff,
  TILE,
  TILE_FLOOR,
  TILE_MIDDLE,
  WALNUT,
} from './pieces.js';
import { CELL, type Site } from './site.js';
import type { RoofPlan } from './top.js';

/** Rings stop at this radius, within the finial's cap. */
const NECK = 0.07;

export function layCone(site: Site, plan: RoofPlan, radius: number): Roofline {
  const bands = bandsOf(radius, plan.overhang, plan.pitch);
  for (const band of bands) {
    layTiles(site, plan, band);
    layTimber(site, plan, band, radius);
  }
  const { pitch } = bands[bands.length - 1];
  const tip = heightOn(bands, 0);
  layFinial(site, plan, pitch, plan.eaves + tip, tip);
  addSheets(site, plan, bands, radius);
  const heightAt = ([x, z]: Vec2): number => heightOn(bands, hypot(x, z));
  return {
    heightAt,
    ridgeNear: ([x, z]) => heightOn(bands, Math.max(hypot(x, z) - 0.7, 0)),
    turnAt: ([x, z]) => (hypot(x, z) > 0.01 ? heading(x / hypot(x, z), z / hypot(x, z)) : UPRIGHT),
    suggest(along, across, crowded) {
      const reach = crowded ? across * radius : clamp(radius - 0.9, 0, 0.62 * radius);
      return [reach * cosDegrees(360 * along), reach * sinDegrees(360 * along)];
    },
  };
}

/** Lays a band as equal sectors. In their beds rows are offset towards the axis from the band's foot. */
function laySectors(
  site: Site,
  plan: RoofPlan,
  band: Band,
  style: Omit<Bed, 'origin'>,
  rowsOf: (sector: number, radians: number) => Row[],
): void {
  const sectors = Math.max(8, Math.ceil((2 * Math.PI * band.radius) / CELL));
  const curve = arcOf(band.radius, 360 / sectors);
  for (let sector = 0; sector < sectors; sector++) {
    const [cosine, sine] = [cosDegrees((360 * sector) / sectors), sinDegrees((360 * sector) / sectors)];
    const origin: Vec3 = [band.radius * cosine, plan.eaves + band.height, band.radius * sine];
    const id = `${style.id}${band.firstRing}.${sector}`;
    site.lay(
      { ...style, id, origin, rotation: heading(-sine, cosine), curve },
      rowsOf(sector, (2 * Math.PI) / sectors),
    );
  }
}

/** An arc that leaves the origin along X and bends towards Z. */
function arcOf(radius: number, degrees: number): Curve {
  const [cosine, sine] = [cosDegrees(degrees), sinDegrees(degrees)];
  const speed = (4 * radius * sinDegrees(degrees / 4)) / cosDegrees(degrees / 4);
  const [x, z] = [radius * sine, radius * (1 - cosine)];
  return [
    speed,
    0,
    3 * x - speed * (2 + cosine),
    3 * z - speed * sine,
    speed * (1 + cosine) - 2 * x,
    speed * sine - 2 * z,
  ];
}

function layTiles(site: Site, plan: RoofPlan, band: Band): void {
  const seed = site.seed('cone');
  const style = { id: 'tiles', roll: TILE.tilt - band.pitch.degrees, ...RAGGED };
  laySectors(site, plan, band, style, (sector, radians) => {
    const rows: Row[] = [];
    for (let ring = 0; ring < band.rings; ring++) {
      const [inward, up] = placeOn(band, ring * TILE.gauge + TILE.length / 2 - DRIP, TILE_MIDDLE);
      if (band.radius - inward < NECK) break;
      const step = 1 / Math.max(Math.round(((band.radius - inward) * radians) / TILE.width), 1);
      const shift = ((band.firstRing + ring) % 2 === 0 ? -step : step) / 4;
      const stuff: Stuff = {
        seed: hashInteger(hashInteger(seed, band.firstRing + ring), sector),
        color: plan.roofColor,
        form: 'tile',
      };
      rows.push(
        filling(stuff, [shift, 1 + shift], around(up, TILE.thickness), around(inward, TILE.length), step, shift),
      );
    }
    return rows;
  });
}

/** Boards, a fascia and rafter ends, as far as they lie under this band. */
function layTimber(site: Site, plan: RoofPlan, band: Band, radius: number): void {
  const { sine, cosine } = band.pitch;
  const length = Math.min(band.rings * TILE.gauge, (band.radius - NECK) / cosine);
  const rafterLength = Math.min((band.radius - radius + 0.08) / cosine, length);
  const boards = Math.ceil(length / 0.8);
  const seed = site.seed('cone timber', band.firstRing);
  laySectors(site, plan, band, { id: 'timber', roll: -band.pitch.degrees, overlap: 0.008 }, (sector, radians) => {
    const rows: Row[] = [];
    const add = (color: number, along: Vec2, [low, high]: Vec2, [from, to]: Vec2, pitch?: number): void => {
      const [inward, up] = placeOn(band, (from + to) / 2, (low + high) / 2);
      const stuff: Stuff = { seed: hashInteger(seed, 64 * sector + rows.length), color, form: 'timber' };
      rows.push(filling(stuff, along, around(up, high - low), around(inward, to - from), pitch));
    };
    // Short enough that the corners of a straight board stay under the tiles.
    const stepAt = (reach: number): number => 1 / Math.ceil(radians * Math.sqrt((reach * sine) / 0.1));
    for (let board = 0; board < boards; board++) {
      const foot = (board * length) / boards;
      add(OAK, [0, 1], BOARDS, [foot, foot + length / boards + 0.02], stepAt(band.radius - foot * cosine));
    }
    if (band.firstRing === 0) add(WALNUT, [0, 1], [-0.05, TILE_FLOOR - 0.01], around(0, 0.05), stepAt(band.radius));
    const arc = radius * radians;
    const rafters = plan.overhang < 0.1 || rafterLength < 0.05 ? 0 : Math.ceil(arc / RAFTER.spacing);
    for (let rafter = 0; rafter < rafters; rafter++) {
      const along = around((rafter + 0.5) / rafters, RAFTER.width / arc);
      add(WALNUT, along, [-RAFTER.height, 0], [0.01, rafterLength + 0.03]);
    }
    return rows;
  });
}

function addSheets(site: Site, plan: RoofPlan, bands: readonly Band[], radius: number): void {
  const rim = bands[0].radius;
  const sides = clamp(4 * Math.ceil(Math.sqrt(rim) * 1.8), 12, 48);
  const last = bands[bands.length - 1];
  const knee = bands.find(({ pitch }) => pitch.degrees === last.pitch.degrees) ?? last;
  const surface = (reach: number, band: Band): Vec2 => [
    reach,
    heightOn(bands, reach) + SHEET_HEIGHT / band.pitch.cosine,
  ];
  const under = Math.max(radius - plan.thickness / 2, 0);
  const section: Vec2[] = [
    [under, 0],
    [rim, bands[0].height],
    surface(rim, bands[0]),
    surface(knee.radius, knee),
    surface(0, last),
  ];
  let [cosine, sine] = [1, 0];
  for (let side = 1; side <= sides; side++) {
    const [nextCosine, nextSine] = [cosDegrees((360 * side) / sides), sinDegrees((360 * side) / sides)];
    const here = section.map(([reach, up]): Vec3 => [reach * cosine, plan.eaves + up, reach * sine]);
    const next = section.map(([reach, up]): Vec3 => [reach * nextCosine, plan.eaves + up, reach * nextSine]);
    for (let at = 1; at < section.length; at++)
      site.face(at < 3 ? WALNUT : plan.roofColor, [next[at - 1], here[at - 1], here[at], next[at]]);
    [cosine, sine] = [nextCosine, nextSine];
  }
}
