// What a view asks of a volume.

import type { Steps } from '../graph/define-node.js';
import { contentHash } from '../math/content-hash.js';
import { powerOfTwo } from '../math/exponential.js';
import { joinMeshes, layoutOf } from '../mesh/join-meshes.js';
import { type Box, boxesTouch, padBox } from '../values/box.js';
import { boxOfExtent } from '../values/extents.js';
import { type Extent, extentOf, type Mesh } from '../values/mesh.js';
import type { Instances, MeshThing } from '../values/things.js';
import { type Globe, type Seam, tileName, type Volume, type VolumeTile } from '../values/volume.js';
import { parentOf, placesBeside, reachesInto, rootsIn } from '../values/volume-tiles.js';
import { contentOf, type VolumeTileRequest } from './volume-jobs.js';

export type VolumeOutline = Pick<Volume, 'form' | 'node' | 'extent' | 'cellSize' | 'tileSize' | 'topLevel'> &
  Pick<Volume, 'viewDistance'> & { readonly globe?: Omit<Globe, 'chart'> };

/** What a view draws as one object: the opaque groups of a mesh, or one that is blended. */
export interface Piece extends Pick<MeshThing, 'id' | 'role' | 'node' | 'passable' | 'mesh'> {
  /** For each group, a name that is the same wherever the material can be shared. */
  readonly looks: readonly string[];
  readonly extent: Extent;
  readonly seam?: Pick<Seam, 'side' | 'against' | 'shared'>;
}

export interface ViewedTile {
  readonly key: string;
  readonly pieces: readonly Piece[];
  readonly instances: readonly Instances[];
  readonly children: readonly VolumeTile[];
  /** By side: the name of the place there at its own level, and at the level above. */
  readonly beside: readonly string[];
  readonly coarser: readonly string[];
}

/** What a view has of a tile: nothing yet, or its key and, if it has opened it, its children. */
export interface HeldTile {
  readonly key?: string;
  readonly children?: readonly VolumeTile[];
  /** Whether its children are shown in its place. */
  readonly hidden?: boolean;
}

export interface ChangesRequest {
  readonly areas: readonly Box[];
  readonly held: ReadonlyMap<string, HeldTile>;
  readonly window?: Box;
  /** Boxes that hold every edit, if nothing else has changed. */
  readonly edited?: readonly Box[];
}

export type TileOutline = Pick<ViewedTile, 'key' | 'children'>;

export interface Changes {
  /** By area. */
  readonly roots: readonly VolumeTile[][];
  /** The tiles that are new or differ, parents first. Of a hidden one, `outline` is all that a view needs for now. */
  readonly tiles: readonly { tile: VolumeTile; outline?: TileOutline }[];
}

export function outlineOfVolume(volume: Volume): VolumeOutline {
  const { form, node, extent, cellSize, tileSize, topLevel, viewDistance } = volume;
  const globe = volume.globe && { center: volume.globe.center, radius: volume.globe.radius, range: volume.globe.range };
  return { form, node, extent, cellSize, tileSize, topLevel, viewDistance, globe };
}

function piecesOf({ id, role, node, passable, mesh, seam }: Omit<Piece, 'looks' | 'extent'>): Piece[] {
  const groups = mesh.groups.filter(({ count }) => count > 0);
  const blended = groups.filter(({ material }) => material?.alphaMode === 'BLEND');
  const sets = [groups.filter((group) => !blended.includes(group)), ...blended.map((group) => [group])];
  const used = sets.filter((set) => set.length > 0);
  const parts = used.map((set): Mesh => {
    const part = { ...mesh, groups: set };
    return used.length > 1 ? joinMeshes([part], mesh.origin) : part;
  });
  return parts
    .filter(({ indices }) => indices.length > 0)
    .map((part) => {
      const looks = part.groups.map(({ material }) => contentHash(node, role, layoutOf(part), material));
      return { id, role, node, passable, seam, mesh: part, looks, extent: extentOf([part]) };
    });
}

function childrenIn(volume: Volume, tile: VolumeTile, window: Box | undefined): VolumeTile[] {
  return tile.level > 0 ? volume.children(tile).filter((child) => !window || reachesInto(child, window)) : [];
}

export function viewTile(volume: Volume, { tile, window }: VolumeTileRequest): ViewedTile {
  const {
    meshes,
    instances,
    seams = [],
  } = contentOf(volume, { tile, window }, { seams: volume.topLevel > 0, shown: true });
  const patches = seams.map(({ side, against, shared, role = 'ground', mesh }) => {
    const { id = `${volume.salt}/${tileName(tile)}`, node = volume.node } = meshes.find((m) => m.role === role) ?? {};
    return { id, role, node, mesh, seam: { side, against, shared } };
  });
  const places = placesBeside(volume, tile);
  return {
    key: volume.tileKey(tile),
    pieces: [...meshes, ...patches].flatMap(piecesOf),
    instances,
    children: childrenIn(volume, tile, window),
    beside: places.map(tileName),
    coarser: places.map((place) => tileName(parentOf(place))),
  };
}

/** Whether edits in these boxes may change a tile. Its cell lies within a width of its extent, and reads a width more. */
export function isNearEdits(tile: VolumeTile, tileSize: number, edited: readonly Box[] | undefined): boolean {
  const reach = padBox(boxOfExtent(tile.extent), 2 * tileSize * powerOfTwo(tile.level));
  return edited?.some((box) => boxesTouch(box, reach)) ?? true;
}

/** Walks down the tiles that a view holds, to find which of them this version of the volume has otherwise. */
export function* changesTo(volume: Volume, { areas, held, window, edited }: ChangesRequest): Steps<Changes> {
  const roots = areas.map((area) => rootsIn(volume, area));
  const tiles: Changes['tiles'][number][] = [];
  const due = [...new Map(roots.flat().map((tile) => [tileName(tile), tile])).values()];
  for (const [index, tile] of due.entries()) {
    const had = held.get(tileName(tile));
    if (!isNearEdits(tile, volume.tileSize, edited) || (had && had.key === undefined)) continue;
    const key = volume.tileKey(tile);
    const children = had?.children && (key === had.key ? had.children : childrenIn(volume, tile, window));
    if (key !== had?.key) tiles.push({ tile, outline: children && had?.hidden ? { key, children } : undefined });
    due.push(...(children ?? []));
    if (index % 256 === 255) yield index / due.length;
  }
  return { roots, tiles };
}
