// What may not shape the ground, or is too narrow to, lies on the ground's own triangles.

import { lerp } from '../../math/scalar.js';
import { walkCreases } from '../../mesh/creases.js';
import { type CornerKind, cutAlongCreases } from '../../mesh/cut-along-creases.js';
import type { Ground } from '../../values/land.js';
import type { PlanFeature } from '../../values/works.js';
import { blend } from './cut-away.js';
import { MeshBuilder, type Vertex } from './mesh-builder.js';

type Line = Required<Pick<PlanFeature, 'points' | 'widths'>>;

const VERTICES: CornerKind<Vertex> = { placeOf: ({ position }) => [position[0], position[2]], blend };

/** Lays each polygon `lift` metres above the ground, whatever its own heights. */
export class DrapingBuilder extends MeshBuilder {
  private readonly draped = new Map<Vertex, Vertex>();

  constructor(
    private readonly ground: Ground,
    private readonly lift: number,
  ) {
    super();
  }

  override polygon(corners: readonly Vertex[]): void {
    for (const part of cutAlongCreases(corners, this.ground.cellSize, VERTICES))
      super.polygon(part.map((corner) => this.drape(corner)));
  }

  private drape(corner: Vertex): Vertex {
    const { ground, draped } = this;
    const known = draped.get(corner);
    if (known) return known;
    const [x, , z] = corner.position;
    const [cellX, cellZ] = ground.cellSize;
    // Across two cells, as the ground's own normals are, so that the two are shaded alike.
    const slopeX = (ground.heightAt(x + cellX, z) - ground.heightAt(x - cellX, z)) / (2 * cellX);
    const slopeZ = (ground.heightAt(x, z + cellZ) - ground.heightAt(x, z - cellZ)) / (2 * cellZ);
    const position = [x, ground.heightAt(x, z) + this.lift, z] as const;
    const vertex: Vertex = { ...corner, position, normal: [0 - slopeX, 1, 0 - slopeZ] };
    draped.set(corner, vertex);
    return vertex;
  }
}

/** A line `lift` metres above the ground, with a point on every crease. A segment that `isCarried` keeps its heights. */
export function drapeLine(
  { points, widths }: Line,
  ground: Ground,
  lift: number,
  isCarried: (segment: number) => boolean = () => false,
): Line {
  const [cellX, cellZ] = ground.cellSize;
  const [draped, widthAt]: number[][] = [[], []];
  const add = (x: number, z: number, width: number, y = ground.heightAt(x, z) + lift): void => {
    draped.push(x, y, z);
    widthAt.push(width);
  };
  add(points[0], points[2], widths[0], isCarried(0) ? points[1] : undefined);
  for (let segment = 0; segment + 1 < widths.length; segment++) {
    const [fromX, , fromZ, toX, toY, toZ] = points.subarray(3 * segment);
    let before = 0;
    if (isCarried(segment)) add(toX, toZ, widths[segment + 1], toY);
    else
      walkCreases(fromX / cellX, fromZ / cellZ, toX / cellX, toZ / cellZ, (t) => {
        // Points that nearly coincide would give the line wild headings.
        if (t < 1 && Math.min(t - before, 1 - t) < 0.02) return false;
        add(lerp(fromX, toX, t), lerp(fromZ, toZ, t), lerp(widths[segment], widths[segment + 1], t));
        before = t;
        return false;
      });
  }
  return { points: Float64Array.from(draped), widths: Float64Array.from(widthAt) };
}
