// Chooses the camera for a picture of a planet.

import { MathUtils } from 'three/webgpu';
import { clamp } from '../math/scalar.js';
import { directionOf, frameAt, fromLatLong, type LatLong, placesAt } from '../planet/places.js';
import type { Planet } from '../planet/planet.js';
import type { PlanetVolume } from '../planet/planet-volume.js';
import { usualPitch } from '../three/planet/usual-pitch.js';
import type { Vec2, Vec3 } from '../values/box.js';
import { between, dot, lengthOf, move, scaled, unit } from '../values/vectors.js';
import { checkOption } from '../world/check-options.js';
import type { Shot } from './framing.js';
import { FAR_FOV, NEAR_FOV } from './lenses.js';
import type { RenderOptions } from './render-options.js';
import { EYE_HEIGHT } from './viewpoint.js';

/** Degrees between the places that are compared, and the farthest from the equator that they lie. */
const SURVEY_STEP = 3;
const SURVEY_LATITUDE = 57;
/** Compass bearings to face, which put the afternoon sun to one side. */
const HEADINGS = [-50, -25, 0, 25, 115, 140, 165];
/** Metres ahead in which things would block the view. */
const CLEARING = 70;

function toward(place: Vec3, heading: number, pitch = 0): Vec3 {
  const { east, north, up } = frameAt(place);
  const [turn, rise] = [heading, pitch].map(MathUtils.degToRad);
  return move(scaled(up, Math.sin(rise)), move(scaled(north, Math.cos(turn)), east, Math.sin(turn)), Math.cos(rise));
}

function stepFrom({ radius }: Planet, up: Vec3, heading: number, metres: number): Vec3 {
  return move(scaled(up, Math.cos(metres / radius)), toward(up, heading), Math.sin(metres / radius));
}

function best<Item>(items: readonly Item[], score: (item: Item, index: number) => number): Item {
  const scores = items.map(score);
  return items[scores.indexOf(Math.max(...scores))];
}

interface Spot {
  readonly up: Vec3;
  /** Above the sea. */
  readonly height: number;
}

function spotsAt(planet: Planet, ups: readonly Vec3[]): Spot[] {
  return Array.from(planet.heightsAt(ups), (height, at) => ({ up: ups[at], height: height - (planet.seaLevel ?? 0) }));
}

function survey(planet: Planet): Spot[] {
  const ups: Vec3[] = [];
  for (let latitude = -SURVEY_LATITUDE; latitude <= SURVEY_LATITUDE; latitude += SURVEY_STEP)
    for (let longitude = -180; longitude < 180; longitude += SURVEY_STEP)
      ups.push(fromLatLong({ latitude, longitude }));
  return spotsAt(planet, ups);
}

/** Over the side with the most land. */
function fullestSide(planet: Planet): Vec3 {
  const land = survey(planet).filter(({ height }) => height > 0);
  const sides = Array.from({ length: 24 }, (_, at) => fromLatLong({ latitude: 18, longitude: 15 * at - 180 }));
  return best(sides, (side) => land.reduce((sum, { up }) => sum + Math.max(dot(up, side), 0) ** 2, 0));
}

/** How many things stand in the way of a look from a place, counting near ones for more. */
function clutter({ planet, layers }: PlanetVolume, up: Vec3, heading: number): number {
  const ahead = toward(up, heading);
  let sum = 0;
  const tall = layers.filter((layer) => layer.height() > EYE_HEIGHT);
  for (const points of tall.flatMap((layer) => layer.claims(up, CLEARING / planet.radius))) {
    for (let row = 0; row < points.count; row++) {
      const away = scaled(between(up, directionOf(points, row)), planet.radius);
      const apart = lengthOf(away);
      if (apart < 6 || (apart < CLEARING && dot(away, ahead) > 0.8 * apart)) sum += 4 / apart;
    }
  }
  return sum;
}

/** From 0 to 1, for level ground. */
function greenness({ tree, radius, seaLevel = 0 }: Planet, spots: readonly Spot[], spacing: number): number[] {
  const heights = Float64Array.from(spots, ({ height }) => height + seaLevel);
  const flatness = new Float32Array(spots.length).fill(1);
  const colors = tree.paint({
    ...placesAt(
      spots.map(({ up }) => up),
      radius,
    ),
    heights,
    flatness,
    spacing,
  });
  return spots.map(
    (_, at) =>
      MathUtils.smoothstep(colors[3 * at + 1] / (colors[3 * at] + 1e-3), 1.2, 1.6) *
      MathUtils.smoothstep(colors[3 * at + 1], 0.05, 0.25),
  );
}

/** A low, dry, open place with a clear view of the highest peak that was found. */
function viewpoint(volume: PlanetVolume): { up: Vec3; heading: number; pitch: number } {
  const { planet } = volume;
  const highest = survey(planet)
    .sort((a, b) => b.height - a.height)
    .slice(0, 40);
  // Where the valleys are green, and far enough from the equator for snow.
  const valleys = greenness(
    planet,
    highest.map(({ up, height }) => ({ up, height: height / 4 })),
    planet.radius / 1000,
  );
  let peak = best(
    highest,
    ({ up, height }, at) => height * (1 + 2 * valleys[at]) * (0.3 + Math.min(Math.abs(up[1]), 0.68)),
  );
  const reach = clamp(peak.height, 10, planet.radius / 14);
  for (const metres of [4 * reach, reach]) {
    const around = Array.from({ length: 60 }, (_, at) =>
      stepFrom(planet, peak.up, 137.5 * at, metres * Math.sqrt(at / 60)),
    );
    peak = best(spotsAt(planet, around), ({ height }) => height);
  }
  const views = HEADINGS.flatMap((heading) =>
    [1.5, 1.7, 1.9, 2.1, 2.3, 2.55, 2.8, 3.1, 3.4, 4, 4.8].map((reaches) => {
      const up = stepFrom(planet, peak.up, heading + 180, reaches * reach);
      const eye = planet.positionAt(up, EYE_HEIGHT);
      const line = [0.003, 0.01, 0.03, 0.07, 0.14, 0.25, 0.4, 0.55, 1].map((share) =>
        unit(move(up, between(up, peak.up), share)),
      );
      const rises = line.map((place) => dot(unit(between(eye, planet.positionAt(place))), up));
      const { east, north } = frameAt(up);
      const to = between(up, peak.up);
      const summit = Math.min(rises[8], 0.27);
      const wet = planet.heightAt(up) <= (planet.seaLevel ?? -Infinity);
      const [green] = greenness(planet, spotsAt(planet, [up]), planet.cellSize);
      const hidden = Math.max(...rises.slice(0, 5), -0.03) + 2 * Math.max(Math.max(...rises) - rises[8], 0);
      const [left, right] = planet.heightsAt([-50, 50].map((turn) => stepFrom(planet, up, heading + turn, reach / 60)));
      const aslant = Math.abs(left - right) / (reach / 40);
      const score = summit - aslant - hidden + 0.2 * green - Number(wet);
      return { up, heading: MathUtils.radToDeg(Math.atan2(dot(to, east), dot(to, north))), pitch: 15 * summit, score };
    }),
  );
  const likeliest = views.sort((a, b) => b.score - a.score).slice(0, 6);
  return best(likeliest, ({ up, heading, score }) => score - 0.2 * clutter(volume, up, heading));
}

function latLongOf([latitude, longitude]: Vec2): LatLong {
  return { latitude, longitude };
}

function fromOrbit({ planet, globe }: PlanetVolume, up: Vec3, fov: number, aspect: number): Shot {
  const half = Math.atan(Math.min(aspect, 1) * Math.tan(MathUtils.degToRad(fov / 2)));
  const outer = planet.radius + Math.max(globe?.range?.[1] ?? 0, 0);
  return { camera: scaled(up, (1.12 * outer) / Math.sin(half)), lookAt: [0, 0, 0], fov };
}

/** Two numbers are a latitude and a longitude. */
export function framePlanet(volume: PlanetVolume, options: RenderOptions, aspect: number): Shot {
  const { planet } = volume;
  const { view, altitude } = options;
  checkOption('The view of a planet', view, view !== 'road', 'far, eye or top');
  const place = (at: Vec2 | Vec3 | undefined, above: number): Vec3 | undefined =>
    at?.length === 2 ? planet.positionAt(latLongOf(at), above) : at;
  const given = place(options.camera, altitude ?? EYE_HEIGHT);
  const lookAt = place(options.lookAt, EYE_HEIGHT);
  if (given && lookAt) {
    checkOption(
      'The place to look at',
      lookAt,
      lengthOf(between(given, lookAt)) > 1e-6,
      'somewhere other than the camera',
    );
    return { camera: given, lookAt, fov: options.fov ?? NEAR_FOV };
  }
  if (!given && altitude === undefined && view !== 'eye') {
    const over = view === 'top' ? fromLatLong({ latitude: 89.99, longitude: 0 }) : fullestSide(planet);
    return fromOrbit(volume, lookAt && lengthOf(lookAt) > 0 ? unit(lookAt) : over, options.fov ?? FAR_FOV, aspect);
  }

  const { fov = NEAR_FOV } = options;
  const height = given ? lengthOf(given) - lengthOf(planet.positionAt(given)) : (altitude ?? EYE_HEIGHT);
  const back = view === 'top' ? 0 : Math.min(2 * height, planet.radius / 4);
  if (lookAt) {
    const camera = planet.positionAt(stepFrom(planet, unit(lookAt), 180, back + 60), height);
    return { camera, lookAt, fov };
  }
  const found = given ? { up: unit(given), heading: 0, pitch: 0 } : viewpoint(volume);
  const camera =
    given ?? planet.positionAt(stepFrom(planet, found.up, found.heading + 180, height > EYE_HEIGHT ? back : 0), height);
  const pitch =
    view === 'top'
      ? -89.99
      : Math.max(usualPitch(planet.radius, Math.max(height, 0)) + found.pitch / (1 + height / 100), -89.99);
  return { camera, lookAt: move(camera, toward(camera, found.heading, pitch), Math.max(100, height)), fov };
}
