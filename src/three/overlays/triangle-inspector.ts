import { DoubleSide, Group, Mesh, MeshBasicMaterial, Triangle, Vector3 } from 'three';
import type { Vec3 } from '../../values/box.js';
import { checkOption } from '../../world/check-options.js';
import type { GridCell } from './inspect-cell.js';
import { numberLabel } from './number-label.js';
import { Strokes } from './strokes.js';

/** Orange and blue stay apart in every kind of colour blindness. */
const TRIANGLE_COLORS = [0xff7a1a, 0x1f7dff];
const FIRST_ARROW_COLOR = 0xffffff;
const INK = 0x101418;
/** After every other overlay. */
const RENDER_ORDER = 1010;

/**
 * Shows a cell through whatever is in front of it: its first triangle orange and its second blue, the index of each
 * vertex, and arrows in the order of drawing, of which the white one leaves the triangle's first vertex.
 *
 * @example
 * lawn.add(new TriangleInspector(inspectCell(lawn.geometry, { column: 2, row: 1 })));
 */
export class TriangleInspector extends Group {
  private readonly material = new MeshBasicMaterial({
    vertexColors: true,
    transparent: true,
    side: DoubleSide,
    forceSinglePass: true,
    depthTest: false,
    depthWrite: false,
    toneMapped: false,
    fog: false,
  });

  constructor(readonly cell: GridCell) {
    super();
    checkOption('The cell', cell, cell?.triangles?.length === 2, 'what inspectCell returns');
    this.name = 'inspector';
    const corners = cell.triangles.flatMap(({ positions }) => positions);
    // The shapes are relative to the cell's middle, which keeps them steady far from the origin.
    for (const corner of corners) this.position.addScaledVector(new Vector3(...corner), 1 / corners.length);
    const local = (position: Vec3): Vector3 => new Vector3(...position).sub(this.position);

    const strokes = new Strokes();
    const anchors = new Map<number, Vector3>();
    for (const [which, { positions, vertices }] of cell.triangles.entries()) {
      drawTriangle(strokes, positions.map(local), TRIANGLE_COLORS[which]);
      for (const [corner, vertex] of vertices.entries()) anchors.set(vertex, local(positions[corner]));
    }
    this.add(new Mesh(strokes.toGeometry(), this.material));
    for (const [vertex, anchor] of anchors) this.add(numberLabel(vertex, anchor, this.material));
    for (const [order, child] of this.children.entries()) {
      child.renderOrder = RENDER_ORDER + order;
      child.raycast = (): void => {};
    }
  }

  /** Frees its geometry and material, and takes it out of the scene. */
  override dispose(): void {
    for (const child of this.children as Mesh[]) child.geometry.dispose();
    this.material.dispose();
    this.removeFromParent();
    super.dispose();
  }
}

function drawTriangle(strokes: Strokes, corners: Vector3[], color: number): void {
  const triangle = new Triangle(...corners);
  if (triangle.getArea() === 0) return;
  const normal = triangle.getNormal(new Vector3());
  // The inscribed circle sizes and places the arrows, so that they fit in a triangle of any shape.
  const opposite = corners.map((_, at) => corners[(at + 1) % 3].distanceTo(corners[(at + 2) % 3]));
  const perimeter = opposite[0] + opposite[1] + opposite[2];
  const radius = (2 * triangle.getArea()) / perimeter;
  const centre = corners.reduce(
    (sum, corner, at) => sum.addScaledVector(corner, opposite[at] / perimeter),
    new Vector3(),
  );
  const inner = corners.map((corner) => corner.clone().lerp(centre, 0.36));

  strokes.fill(corners, color, 0.75);
  for (const [at, corner] of corners.entries()) {
    const next = (at + 1) % 3;
    strokes.line(corner, corners[next], normal, 0.06 * radius, INK);
    const [from, to] = [0.16, 0.84].map((share) => inner[at].clone().lerp(inner[next], share));
    strokes.arrow(from, to, normal, 0.11 * radius, at === 0 ? FIRST_ARROW_COLOR : INK);
  }
}
