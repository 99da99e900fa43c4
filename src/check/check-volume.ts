import { extentsTouch } from '../values/extents.js';
import type { Content } from '../values/things.js';
import { triangleCounter, type VolumePass } from '../world/volume-pass.js';
import type { FaultList } from './faults.js';
import { type Footing, footingsOf, judgeFooting, rests, seekFloors } from './footings.js';
import { measureEdge, type OpenEdge, OpenEdges } from './open-edges.js';

/** Whether an edge lies where the volume ends. */
function isRim({ from, to }: OpenEdge, { volume, generation }: VolumePass): boolean {
  const { min, max } = volume.extent;
  const [west, north, east, south] = generation.world.evaluation.bounds ?? [];
  const planes = [
    [min[0], max[0], west, east],
    [min[1], max[1]],
    [min[2], max[2], north, south],
  ];
  return !volume.closed && planes.some((places, axis) => from[axis] === to[axis] && places.includes(from[axis]));
}

function seekIn({ meshes }: Content, footings: readonly Footing[]): void {
  for (const { role, mesh } of meshes) if (role !== 'water') seekFloors(footings, mesh);
}

/** Judges the tiles that a file would hold: their surfaces must be closed, and their things must stand on them. */
export function checkVolume(pass: VolumePass, faults: FaultList): Promise<void> {
  return pass.perform(async (tiles) => {
    const edges = new OpenEdges();
    const countTriangles = triangleCounter();
    const loose: Footing[] = [];
    const judgeTile = (content: Content): void => {
      countTriangles(content);
      for (const thing of content.meshes) if (thing.role !== 'water') edges.add(thing);
      const footings = content.instances.flatMap((batch) => footingsOf(batch, pass.cellSize));
      seekIn(content, footings);
      for (const footing of footings) if (!rests(footing)) loose.push(footing);
    };
    await pass.content(tiles, judgeTile, { whole: true });

    // What does not stand on its own tile may stand on the next.
    const again = tiles
      .map((tile) => ({ tile, near: loose.filter(({ extent }) => extentsTouch(extent, tile.extent)) }))
      .filter(({ near }) => near.length > 0);
    await pass.generation.each(
      'volumeTile',
      again.map(({ tile }) => ({ tile })),
      (content, index) => seekIn(content, again[index].near),
    );

    faults.gather((report) => {
      for (const footing of loose) judgeFooting(footing, report);
      const says = 'has an edge of # m that nothing meets';
      for (const edge of edges.list())
        if (!isRim(edge, pass)) report(edge.subject, { code: 'OPEN_SEAM', ...measureEdge(edge), says });
    });
  });
}
