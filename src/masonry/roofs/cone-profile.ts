// The section of a conical roof, as straight bands from the eaves to the tip.

import type { Vec2 } from '../../values/box.js';
import { type Pitch, pitchOf, TILE } from './pieces.js';

export interface Band {
  /** Of its foot. The height is above the top of the walls. */
  readonly radius: number;
  readonly height: number;
  readonly pitch: Pitch;
  readonly firstRing: number;
  readonly rings: number;
}

/** The bell-cast: the share of the pitch that each of the lowest bands has, and the rings in one. */
const FLARE = [0.72, 0.88];
const FLARE_RINGS = 3;
const MOST_RINGS = 20;

export function bandsOf(wallRadius: number, overhang: number, degrees: number): Band[] {
  const bands: Band[] = [];
  let [radius, height, firstRing] = [wallRadius + overhang, 0, 0];
  while (radius > 0) {
    const flared = bands.length < FLARE.length && radius > 1.2;
    const pitch = pitchOf(flared ? degrees * FLARE[bands.length] : degrees);
    const rings = flared ? FLARE_RINGS : MOST_RINGS;
    bands.push({ radius, height, pitch, firstRing, rings });
    radius -= rings * TILE.gauge * pitch.cosine;
    height += rings * TILE.gauge * pitch.sine;
    firstRing += rings;
  }
  const atWall = heightOn(bands, wallRadius);
  return bands.map((band) => ({ ...band, height: band.height - atWall }));
}

export function heightOn(bands: readonly Band[], radius: number): number {
  const band = bands.reduce((found, next) => (next.radius >= radius ? next : found));
  return band.height + (band.radius - radius) * band.pitch.tangent;
}

/** How far inward and up from a band's foot a place is, that lies some way up its slope and off it. */
export function placeOn({ pitch }: Band, up: number, off: number): Vec2 {
  return [up * pitch.cosine - off * pitch.sine, up * pitch.sine + off * pitch.cosine];
}
