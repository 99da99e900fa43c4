import { rangeOf } from '../values/samples.js';
import { perAxis } from '../values/vectors.js';
import type { Seam } from '../values/volume.js';
import type { Blocks } from './blocks.js';
import { type Cells, createCells, indexIn } from './cells.js';
import { type Plot, SEAM_DEPTH } from './generate/generator.js';
import { batchOf } from './mesher/mesh-blocks.js';
import { QUAD_STRIDE } from './mesher/mesher.js';
import type { Batch } from './mesher/write-vertices.js';
import { HIDES, type Palette } from './palette.js';

/** The faces on one side of a volume that its apron hides, from the layer `lowest` up. */
function wallOf(volume: Cells, palette: Palette, face: number, lowest: number): Batch {
  const out = face >> 1;
  const step = (face & 1 ? -1 : 1) * (out === 0 ? 1 : volume.size[0] * volume.size[1]);
  const first = perAxis((axis) => (axis === out && step > 0 ? volume.size[axis] - 2 : 1));
  const wall = createCells(
    perAxis((axis) => volume.origin[axis] + first[axis]),
    perAxis((axis) => (axis === out ? 1 : volume.size[axis] - 2)),
  );
  const [x, y, z] = wall.origin;
  for (let k = z; k < z + wall.size[2]; k++) {
    for (let j = Math.max(y, lowest); j < y + wall.size[1]; j++) {
      for (let i = x; i < x + wall.size[0]; i++) {
        const at = indexIn(volume, i, j, k);
        const hidden = palette.kinds[volume.cells[at]] & palette.kinds[volume.cells[at + step]] & HIDES;
        if (hidden) wall.cells[indexIn(wall, i, j, k)] = volume.cells[at];
      }
    }
  }
  const batch = batchOf(wall, palette, 0, false);
  const facing = (quads: Uint16Array): Uint16Array =>
    quads.filter((_, at) => quads[at - (at % QUAD_STRIDE) + 3] === face);
  return { ...batch, pieces: batch.pieces.map(facing) };
}

/** Walls that close a plot's four sides while a neighbour shows the ground at another scale. */
export function seamsOf({ generator, drawing }: Blocks, plot: Plot, volumes: readonly Cells[]): Seam[] {
  const lowest = rangeOf(plot.tops)[0] - SEAM_DEPTH;
  return [0, 1, 4, 5].flatMap((face) => {
    const walls = volumes.map((volume) => wallOf(volume, generator.palette, face, lowest));
    // Sides count from the negative one, and faces from the positive.
    return [...drawing.meshes(walls, plot.zoom)].map(
      ([role, mesh]): Seam => ({ side: face ^ 1, against: 'either', role, mesh }),
    );
  });
}
