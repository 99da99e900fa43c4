import { Box3, Vector3 } from 'three/webgpu';
import type { Vec2, Vec3 } from 'worldloom';
import type { Selection } from '../app/selection.js';
import type { Shown } from './viewer.js';

/** Metres around a place that has no size of its own. */
const LEAST_REACH = 6;
/** Parameters that say where a node lies. */
const PLACES = ['through', 'points', 'outline', 'corners', 'center', 'at'];

function placesIn(value: unknown): (Vec2 | Vec3)[] {
  if (!Array.isArray(value)) return typeof value === 'object' && value && 'at' in value ? placesIn(value.at) : [];
  const isPlace = (value.length === 2 || value.length === 3) && value.every(Number.isFinite);
  return isPlace ? [value as unknown as Vec2] : value.flatMap(placesIn);
}

/** Around the selected thing, or the places that the selected node names. Undefined for one that lies everywhere. */
export function boxOfSelection({ picture, version }: Shown, { node, thing }: Selection): Box3 | undefined {
  const { view, probe } = picture;
  const found = thing === undefined ? undefined : view.thing(thing);
  if (found) {
    const { position, scale, asset } = found;
    const reach = asset ? scale[0] * Math.max(asset.radius, asset.extent.max[1]) : 0;
    return new Box3().expandByPoint(new Vector3(...position)).expandByScalar(Math.max(1.5 * reach, 2));
  }
  const { nodes } = version.data as { nodes?: Record<string, Record<string, unknown> | undefined> };
  const own = node === undefined ? undefined : nodes?.[node];
  // A curve's points are not places.
  if (!own || own.type === 'curve') return undefined;
  const followed = nodes?.[String(own.path)];
  const box = new Box3();
  for (const place of PLACES.flatMap((name) => placesIn(own[name] ?? followed?.[name]))) {
    const point = new Vector3(place[0], place.length === 3 ? place[1] : 0, place[place.length - 1]);
    box.expandByPoint(probe.surfaceAt(point) ?? point);
  }
  if (box.isEmpty()) return undefined;
  const sizes = [own.size].flat().map((size) => Number(size) / 2);
  const reach = Math.max(LEAST_REACH, ...[...sizes, Number(own.radius)].filter(Number.isFinite));
  return box.expandByVector(new Vector3(reach, LEAST_REACH, reach));
}
