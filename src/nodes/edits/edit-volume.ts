// A volume after edits to its things.

import { contentHash } from '../../math/content-hash.js';
import { described } from '../../mesh/described-things.js';
import { type Box, padBox, type Vec3 } from '../../values/box.js';
import { planOfPlace } from '../../values/edits.js';
import { boxOfExtent } from '../../values/extents.js';
import type { Extent } from '../../values/mesh.js';
import { filterInstances, type Instances, thingAt } from '../../values/things.js';
import { between, lengthOf } from '../../values/vectors.js';
import { type TileAddress, tileName, type Volume, type VolumeTile } from '../../values/volume.js';
import { instancesNear } from '../../values/volume-things.js';
import { parentOf, rootsIn } from '../../values/volume-tiles.js';
import { CLAIM_REACH } from './edited-layers.js';
import type { Fate, Placed, Setting } from './fate.js';
import { Fates, type Population } from './fates.js';
import { around, type EditsById, familyReach } from './ledger.js';
import { type Footing, stood } from './stand.js';
import { childrenIn, hashOfThing, placedWithId, toTables, withoutOriginals } from './tables.js';

/** At each level, the tiles nearest to a place whose children are looked at. */
const TILES_KEPT = 8;

function extentAround([x, y, z]: Vec3, metres: number): Extent {
  return { min: [x - metres, y - metres, z - metres], max: [x + metres, y + metres, z + metres] };
}

/** A volume's tiles hold the markers of declared sockets, which are made again for what is edited. */
function isSocket({ role, tags }: Instances): boolean {
  return role === 'marker' && tags.includes('socket');
}

function populationOf(volume: Volume): Population {
  const homeOf = (id: string): Extent | undefined => {
    const home = volume.locate ? volume.locate(id) : volume.extent;
    return home && boxOfExtent(home).every(Number.isFinite) ? home : undefined;
  };
  const columnOf = ([west, north, east, south]: Box): Extent => ({
    min: [west, volume.extent.min[1], north],
    max: [east, volume.extent.max[1], south],
  });
  return {
    homesOf: (id) => [homeOf(id) ?? []].flat().map((home) => ({ box: boxOfExtent(home), role: 'prop' })),
    find(id, near) {
      const home = homeOf(id);
      const places = home && (volume.locate || near.length === 0) ? [home] : near.map(columnOf);
      return placedWithId(
        places.flatMap((extent) => instancesNear(volume, extent)),
        id,
      );
    },
    childrenOf: ({ id, role, position }) =>
      childrenIn(
        instancesNear(volume, extentAround(position, familyReach(role))).filter((batch) => !isSocket(batch)),
        id,
      ),
  };
}

/** On the highest ground, and sunk to the lowest of that under its base. */
function footingOn(volume: Volume): Footing {
  const [low, high] = [volume.extent.min[1] - volume.cellSize, volume.extent.max[1] + volume.cellSize];
  const heightAt = (x: number, z: number): number | undefined =>
    volume.raycast({ origin: [x, high, z], direction: [0, -1, 0], maxDistance: high - low })?.point[1];
  return ({ position: [x, y, z], rotation, scale, asset }) => {
    const middle = heightAt(x, z) ?? y;
    const radius = (asset?.footprintRadius ?? 0) * Math.max(scale[0], scale[2]);
    const rim = [-radius, radius].flatMap((side) => [heightAt(x + side, z), heightAt(x, z + side)]);
    // It does not follow its base down a cliff.
    const lowest = Math.min(
      middle,
      ...(rim.filter((height) => height !== undefined && height > middle - 2 * radius) as number[]),
    );
    return { position: [x, lowest, z], rotation };
  };
}

function metresTo({ extent: { min, max } }: VolumeTile, position: Vec3): number {
  const [x, y, z] = position.map((value, axis) => Math.max(min[axis] - value, 0, value - max[axis]));
  // Tiles are asked for by x and z, so one that is above or below the place comes before any beside it.
  return y + 1e6 * (x + z);
}

/** The name of the tile at each level that shows what stands at a place: the nearest, since empty ones are left out. */
function ownersOf(volume: Volume, position: Vec3): Set<string> {
  const owners = new Set<string>();
  let tiles = rootsIn(volume, around(planOfPlace(position), volume.tileSize));
  const nearestOf = (all: VolumeTile[]): VolumeTile[] =>
    all.toSorted((a, b) => metresTo(a, position) - metresTo(b, position)).slice(0, TILES_KEPT);
  for (let level = volume.topLevel; level > 0; level--)
    tiles = nearestOf(tiles).flatMap((tile) => volume.children(tile));
  const [nearest] = nearestOf(tiles);
  for (let at: TileAddress | undefined = nearest; at && at.level <= volume.topLevel; at = parentOf(at))
    owners.add(tileName(at));
  return owners;
}

/** Loose things that an author's thing would stand in. */
function withRoomFor(batches: readonly Instances[], things: readonly Placed[]): Instances[] {
  const radiusOf = ({ asset, role, scale }: Pick<Placed, 'asset' | 'role' | 'scale'>): number =>
    ((role === 'plant' ? asset?.footprintRadius : asset?.radius) ?? 0) * scale[0];
  const claims = things.filter(({ rest, asset }) => rest !== 'kept' && asset);
  return batches.map((batch) =>
    claims.length === 0 || (batch.role !== 'plant' && batch.role !== 'prop')
      ? batch
      : filterInstances(batch, (row) => {
          const own = thingAt(batch, row);
          return claims.every(
            (claim) => lengthOf(between(claim.position, own.position)) > radiusOf(claim) + radiusOf(own),
          );
        }),
  );
}

/** The volume has had its digs and fills. Things are looked for in `source`, which has not, so that digging loses no edit. */
export function editVolume(
  volume: Volume,
  edits: EditsById,
  { replan, source, setting }: { replan: boolean; source: Volume; setting: Setting },
): { stage: Volume; fates: Fates } {
  const fates = new Fates(edits, populationOf(source), setting);
  const footing = footingOn(volume);
  const arrived = new Map<Fate, { thing: Placed; owners: Set<string> }>();
  const arrivalOf = (fate: Fate, now: Placed): { thing: Placed; owners: Set<string> } => {
    const known = arrived.get(fate);
    if (known) return known;
    // What has not been taken elsewhere may be in a cave, under the highest ground.
    const isWhereItWas = fate.original && `${fate.original.position}` === `${now.position}`;
    const asItIs = isWhereItWas || now.carrier;
    const thing = asItIs ? now : stood(now, fate.original, footing, footing);
    arrived.set(fate, { thing, owners: ownersOf(volume, thing.position) });
    return arrivalOf(fate, now);
  };
  const boxOf = (tile: VolumeTile): Box => padBox(boxOfExtent(tile.extent), replan ? CLAIM_REACH : 0);
  const edited: Partial<Volume> = {
    edited: undefined,
    locate(id) {
      const fate = fates.of(id);
      if (!fate?.now) return volume.locate ? volume.locate(id) : volume.extent;
      const { position } = arrivalOf(fate, fate.now).thing;
      return {
        min: [position[0], volume.extent.min[1], position[2]],
        max: [position[0], volume.extent.max[1], position[2]],
      };
    },
    tileKey(tile) {
      const changes = fates.near(boxOf(tile)).flatMap((fate) => {
        const arrival = fate.now && arrivalOf(fate, fate.now);
        const gone = fate.original && metresTo(tile, fate.original.position) <= tile.geometricError ? [fate.id] : [];
        return arrival && (replan || gone.length > 0 || arrival.owners.has(tileName(tile)))
          ? [...gone, hashOfThing(arrival.thing)]
          : gone;
      });
      return changes.length > 0 ? contentHash(volume.tileKey(tile), changes) : volume.tileKey(tile);
    },
    content(tile, options) {
      const content = volume.content(tile, options);
      const near = fates.near(boxOf(tile));
      if (near.length === 0) return content;
      const arrivals = near.flatMap((fate) => (fate.now ? [arrivalOf(fate, fate.now)] : []));
      const gone = new Set(near.map(({ original }) => original?.id));
      const left = withoutOriginals(content.instances, near).filter(
        (batch) => !isSocket(batch) || !gone.has(batch.parent),
      );
      // What has only been labelled goes when it is dug away.
      const own = arrivals.flatMap(({ thing, owners }) => {
        const isLabelled = thing.rest === 'kept' && !thing.pinned;
        return (isLabelled ? placedWithId(content.instances, thing.id) : owners.has(tileName(tile))) ? [thing] : [];
      });
      const things = arrivals.map(({ thing }) => thing);
      return { ...content, instances: [...(replan ? withRoomFor(left, things) : left), ...described(toTables(own))] };
    },
  };
  return { stage: { ...volume, ...edited }, fates };
}
