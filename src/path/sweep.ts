import { checkPositive, refuse } from '../mesh/check-options.js';
import type { Vec2, Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { indexArray, type Material, type Mesh, type Model } from '../values/mesh.js';
import { rangeOf } from '../values/samples.js';
import { checkTriangles, type Follower, type FollowOptions, factorTo, MOST_ACROSS, railFor } from './follower.js';
import { type Line, linesOf, type Path } from './lines.js';
import { fillProfile, type ProfileName, type RingVertex, refineProfile, resolveProfile, ringOf } from './profile.js';
import { divideSpan, type Station } from './rail.js';
import { type Bed, OVER_GROUND, Section, stepOn } from './section.js';

/** Options of `sweep`. */
export interface SweepOptions extends FollowOptions {
  /** A name, or points as [metres to the right, metres up]. Default: circle. */
  profile?: ProfileName | readonly Vec2[];
  /** Whether the profile's last point joins its first. Default: if it has more than two. An open one listed from left to right faces up. */
  closedProfile?: boolean;
  /** What the profile is stretched to, in metres. Default: the path's, or else its own. A circle given one stays round. */
  width?: number;
  height?: number;
  /** Whether a closed profile's ends are filled. Default true. */
  caps?: boolean;
  /** A corner of the profile that turns more degrees than this is shaded as an edge. Default 40. */
  creaseAngle?: number;
  /** Texture repeats per metre around the profile (u) and along the path (v). Default 1. */
  uvScale?: number | Vec2;
  material?: Material;
}

/** The longest span, in metres. */
const SPAN = 32;

interface Skin {
  ring: RingVertex[];
  /** The profile's points and the triangles among them, if it has caps. */
  cap?: { points: Vec2[]; triangles: number[] };
  uvScale: Vec2;
  material?: Material;
}

function skinMesh(stations: Station[], skin: Skin, capped: Station[], ground: Bed | undefined): Mesh {
  const { ring, cap = { points: [], triangles: [] }, uvScale, material } = skin;
  const origin = stations[0].position;
  const bands = stations.filter(({ distance }, row) => distance > stations[row - 1]?.distance).length;
  const count = stations.length * ring.length + capped.length * cap.points.length;
  const [positions, normals, uvs] = [3, 3, 2].map((size) => new Float32Array(size * count));
  const edges = ring.flatMap(({ joined }, row) => (joined ? [row] : []));
  const indices = indexArray(count, 6 * bands * edges.length + capped.length * cap.triangles.length);
  let vertex = 0;
  let corner = 0;
  const add = (section: Section, point: Vec2, normal: Vec3, u: number, v: number): void => {
    section.place(point[0], point[1], positions, 3 * vertex);
    section.normal(normal[0], normal[1], normal[2], normals, 3 * vertex);
    uvs[2 * vertex] = u * uvScale[0];
    uvs[2 * vertex + 1] = v * uvScale[1];
    vertex++;
  };

  // Rings, each joined to the one before unless both belong to one crease.
  for (const [row, station] of stations.entries()) {
    if (station.distance > stations[row - 1]?.distance) {
      for (const edge of edges) {
        const near = vertex + edge - ring.length;
        const far = vertex + edge;
        indices[corner++] = near;
        indices[corner++] = near + 1;
        indices[corner++] = far + 1;
        indices[corner++] = near;
        indices[corner++] = far + 1;
        indices[corner++] = far;
      }
    }
    const section = new Section(station, origin, ground);
    for (const { point, normal, distance } of ring) add(section, point, normal, distance, station.distance);
  }

  // Caps.
  for (const station of capped) {
    const facing = station === stations[0] ? -1 : 1;
    for (const index of facing > 0 ? cap.triangles : cap.triangles.toReversed()) indices[corner++] = vertex + index;
    const section = new Section(station, origin, ground);
    for (const point of cap.points)
      add(section, point, [0, 0, facing], -facing * point[0] * station.size[0], -point[1] * station.size[1]);
  }
  return {
    origin,
    positions,
    indices,
    attributes: { NORMAL: { size: 3, values: normals }, TEXCOORD_0: { size: 2, values: uvs } },
    groups: [{ start: 0, count: indices.length, material }],
  };
}

export function planSweep(line: Line, options: SweepOptions): Follower {
  const { profile: given = 'circle', width, height, caps = true, creaseAngle = 40, uvScale = 1, material } = options;
  const perMetre: Vec2 = typeof uvScale === 'number' ? [uvScale, uvScale] : uvScale;
  for (const [name, value] of Object.entries({ width, height })) checkPositive(name, value ?? 1);
  for (const axis of [0, 1]) checkPositive('uvScale', perMetre?.[axis]);
  if (!(creaseAngle >= 0 && creaseAngle < 180)) refuse('creaseAngle', creaseAngle, 'degrees from 0 to below 180');

  const profile = resolveProfile(given, options.closedProfile);
  const [xs, ys] = [0, 1].map((axis) => rangeOf(profile.points.map((point) => point[axis])));
  const outline: Follower['outline'] = [
    [xs[0], ys[0]],
    [xs[1], ys[1]],
  ];
  const lift = (options.lift ?? 0) + (options.ground && !profile.closed ? OVER_GROUND : 0);
  const { rail, knots } = railFor(line, { ...options, lift }, outline, (corner) => {
    // A circle's own size outranks both of the path's.
    const round = given === 'circle' ? (width ?? height) : undefined;
    const across = factorTo(width ?? round ?? corner.width, xs[1] - xs[0]);
    const up = factorTo(height ?? round ?? corner.height, ys[1] - ys[0]);
    return given === 'circle' ? [across ?? up ?? 1, up ?? across ?? 1] : [across ?? 1, up ?? 1];
  });

  const [widest, tallest] = [0, 1].map((axis) => rangeOf(rail.stations.map(({ size }) => size[axis]))[1]);
  const step = stepOn(options.ground);
  const refined = refineProfile(profile, Math.max(step / widest, (xs[1] - xs[0]) / MOST_ACROSS, 1e-9));
  checkTriangles(2 * refined.points.length * (rail.stations.length + rail.length / step), 'simplify the profile');
  const { points } = refined;
  const skin: Skin = {
    ring: ringOf(refined, creaseAngle, [widest, tallest]),
    cap: caps && profile.closed && !line.closed ? { points, triangles: fillProfile(points) } : undefined,
    uvScale: perMetre,
    material,
  };
  const spanLength = Math.max(SPAN, rail.length / 10_000);
  return {
    outline,
    traits: [widest, tallest, Number(line.closed)],
    bays: rail
      .spansAt(knots)
      .map((span) => ({ rail, spans: divideSpan(span, Math.ceil((span[1] - span[0]) / spanLength)) })),
    build(bays, ground) {
      const spans = bays.flatMap((bay) => bay.spans);
      const [from, to] = [spans[0][0], spans[spans.length - 1][1]];
      const stations = rail.within([from, to], step);
      const ends = [...(from === 0 ? stations.slice(0, 1) : []), ...(to === rail.length ? stations.slice(-1) : [])];
      return [skinMesh(stations, skin, skin.cap ? ends : [], ground)];
    },
  };
}

/**
 * Draws a profile along a path: one mesh for each line, with normals, and UVs in metres. A closed profile gives a
 * closed surface. Corners are mitred. Where the path bends more tightly than the profile is wide, the inside folds.
 *
 * @example
 * const hose = new Spline({ points: [[0, 0, 0], [0, 3, 1], [4, 3, 4]] });
 * const { meshes } = sweep(hose, { profile: 'circle', width: 0.2 });
 */
export function sweep(path: Path, options: SweepOptions = {}): Model {
  checkKeys(options, 'profile closedProfile width height caps creaseAngle uvScale material offset lift frames ground');
  const plans = linesOf(path).map((line) => planSweep(line, options));
  return { meshes: plans.flatMap((plan) => plan.build(plan.bays, options.ground)) };
}
