import { NO_LAKE } from '../../rivers/lakes.js';
import type { WaterIndex } from '../../rivers/water-index.js';
import { waterMeshes } from '../../rivers/water-mesh.js';
import type { Waters } from '../../rivers/waters.js';
import { waterMaterial } from '../../terrain/sea-mesh.js';
import { intersectBoxes, padBox } from '../../values/box.js';
import type { Ground } from '../../values/land.js';
import { boxOfSamples } from '../../values/samples.js';
import type { Piece, Works } from '../../values/works.js';
import { waterId } from './features.js';

/** Ground cells along the side of a piece. */
const PIECE_CELLS = 32;
const REMEMBERED_SQUARES = 2048;

/** The water's meshes, cut along a fixed lattice of squares. */
export function waterPieces(waters: Waters, index: WaterIndex, node: string, salt: string): Works['pieces'] {
  const { cellSize, seaLevel, lakes } = waters;
  const material = waterMaterial();
  const remembered = new WeakMap<Ground, Map<string, Piece[]>>();

  const piecesOf = (column: number, row: number, ground: Ground, known: Map<string, Piece[]>): Piece[] => {
    const [x, z] = [column, row].map((square, axis) => ({
      start: square * PIECE_CELLS,
      count: PIECE_CELLS + 1,
      step: cellSize[axis],
    }));
    if (!index.reaches(boxOfSamples({ x, z }))) return [];
    const square = `water/${column},${row}`;
    const pieces =
      known.get(square) ??
      waterMeshes(index, { lattice: { x, z }, ground, seaLevel, material }).map(([lake, mesh]): Piece => {
        const shared = { role: 'water', node, attributes: {}, mesh };
        if (lake === NO_LAKE) return { ...shared, id: `${salt}/${square}`, tags: ['river'], draped: true };
        const parent = waterId(salt, 'lake', lakes[lake]);
        return { ...shared, id: `${parent}/${square}`, parent, tags: ['lake'] };
      });
    known.set(square, pieces);
    if (known.size > REMEMBERED_SQUARES) known.delete(known.keys().next().value as string);
    return pieces;
  };

  return (box, ground) => {
    // A square that only touches the box may still start in it.
    const within = intersectBoxes(padBox(box, Math.min(...cellSize) / 2), waters.bounds);
    if (!within) return [];
    const known = remembered.get(ground) ?? new Map();
    remembered.set(ground, known);
    const [west, north, east, south] = within.map((side, at) => side / (PIECE_CELLS * cellSize[at % 2]));
    const pieces: Piece[] = [];
    for (let row = Math.floor(north) + 0; row < south; row++) {
      for (let column = Math.floor(west) + 0; column < east; column++)
        pieces.push(...piecesOf(column, row, ground, known));
    }
    return pieces;
  };
}
