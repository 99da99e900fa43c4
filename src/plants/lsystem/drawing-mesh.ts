import { refuse } from '../../mesh/check-options.js';
import type { Vec3 } from '../../values/box.js';
import type { Mesh } from '../../values/mesh.js';
import { between, lengthOf, mix, move } from '../../values/vectors.js';
import { tripleAt } from '../columns.js';
import { PlantSurface } from '../plant-surface.js';
import { type Sway, swayOf } from '../skeleton.js';
import { addLeaves, checkMeshOptions, isKept, type SkeletonMeshOptions } from '../skeleton-mesh.js';
import { addTubes } from '../tubes.js';
import type { Drawing } from './drawing.js';
import { areaVector, fillPolygon } from './fill-polygon.js';
import { sizeOf } from './finish-drawing.js';

/** A polygon longer than this share of the plant is part of its outline, and is never thinned out. */
const LONGEST_LEAF = 0.2;

function cornersOf({ polygons: { starts, positions } }: Drawing, polygon: number): Vec3[] {
  return Array.from({ length: starts[polygon + 1] - starts[polygon] }, (_, at) =>
    tripleAt(positions, starts[polygon] + at),
  );
}

/** The skeleton's sway, made gentler if a polygon reaches farther from the root than all wood does. */
function swayWithPolygons(drawing: Drawing): Sway {
  const { skeleton, polygons } = drawing;
  const { ofNodes, perMetre } = swayOf(skeleton);
  let longest = perMetre > 0 ? 1 / perMetre : 0;
  const metres = ofNodes.map((share) => share * longest);
  polygons.nodes.forEach((node, polygon) => {
    const holder = tripleAt(skeleton.positions, node);
    for (const corner of cornersOf(drawing, polygon))
      longest = Math.max(longest, metres[node] + lengthOf(between(holder, corner)));
  });
  return longest > 0 ? { ofNodes: metres.map((way) => way / longest), perMetre: 1 / longest } : { ofNodes, perMetre };
}

function addPolygons(surface: PlantSurface, drawing: Drawing, sway: Sway, share: number): void {
  const { skeleton, polygons } = drawing;
  const longestLeaf = LONGEST_LEAF * sizeOf(skeleton.positions, polygons.positions);
  polygons.nodes.forEach((node, polygon) => {
    const drawn = cornersOf(drawing, polygon);
    const thinned = share < 1 && drawn.every((corner) => lengthOf(between(drawn[0], corner)) < longestLeaf);
    if (thinned && !isKept(polygon, share)) return;
    const corners = thinned ? drawn.map((corner) => mix(drawn[0], corner, 1 / Math.sqrt(share))) : drawn;
    const triangles = fillPolygon(corners);
    if (triangles.length === 0) return;
    const normals = corners.map((): Vec3 => [0, 0, 0]);
    for (let at = 0; at < triangles.length; at += 3) {
      const triangle = triangles.slice(at, at + 3);
      const normal = areaVector(triangle.map((corner) => corners[corner]));
      for (const corner of triangle) normals[corner] = move(normals[corner], normal);
    }
    const holder = tripleAt(skeleton.positions, node);
    const reaches = drawn.map((corner) => lengthOf(between(holder, corner)));
    const farthest = Math.max(...reaches);
    const first = surface.vertexCount;
    corners.forEach((corner, at) => {
      surface.face(...normals[at]);
      surface.paint(...tripleAt(polygons.colors, polygons.starts[polygon] + at));
      surface.blow(sway.ofNodes[node] + sway.perMetre * reaches[at], reaches[at] / farthest);
      surface.vertex(...corner);
    });
    for (let at = 0; at < triangles.length; at += 3)
      surface.triangle(first + triangles[at], first + triangles[at + 1], first + triangles[at + 2]);
  });
}

/** A drawing's polygons alone. */
export function polygonMesh(drawing: Drawing): Mesh {
  const surface = new PlantSurface();
  addPolygons(surface, drawing, swayWithPolygons(drawing), 1);
  return surface.finish();
}

/**
 * As `skeletonMesh`, with the drawing's polygons too. `leafShare` thins both.
 *
 * @example
 * const mesh = drawingMesh(drawWord(rewrite(grammar), grammar.settings), { sides: 6 });
 */
export function drawingMesh(drawing: Drawing, options: SkeletonMeshOptions = {}): Mesh {
  if (!drawing?.polygons) refuse('The drawing', drawing, 'what drawWord gives');
  checkMeshOptions(options);
  const { skeleton } = drawing;
  const { leafShare = 1 } = options;
  const sway = swayWithPolygons(drawing);
  const surface = new PlantSurface(4 * (skeleton.parents.length + skeleton.leaves.nodes.length));
  addTubes(surface, skeleton, sway, options);
  addLeaves(surface, skeleton.leaves, sway, leafShare);
  addPolygons(surface, drawing, sway, leafShare);
  return surface.finish(options.name);
}
