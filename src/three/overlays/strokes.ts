import { BufferGeometry, Color, type ColorRepresentation, Float32BufferAttribute, type Vector3 } from 'three';

/** Gathers flat coloured shapes into one geometry. Lines are ribbons, since a GPU's own are one pixel wide. */
export class Strokes {
  private readonly positions: number[] = [];
  private readonly colors: number[] = [];

  /** A convex polygon. Later shapes cover earlier ones. */
  fill(corners: readonly Vector3[], color: ColorRepresentation, opacity = 1): void {
    const { r, g, b } = new Color(color);
    for (let last = 2; last < corners.length; last++) {
      for (const { x, y, z } of [corners[0], corners[last - 1], corners[last]]) {
        this.positions.push(x, y, z);
        this.colors.push(r, g, b, opacity);
      }
    }
  }

  /** A line with square ends, in the plane that faces `normal`. */
  line(from: Vector3, to: Vector3, normal: Vector3, width: number, color: ColorRepresentation): void {
    const along = to
      .clone()
      .sub(from)
      .setLength(width / 2);
    const across = normal.clone().cross(along);
    const start = from.clone().sub(along);
    const end = to.clone().add(along);
    this.fill([start.clone().sub(across), end.clone().sub(across), end.add(across), start.add(across)], color);
  }

  arrow(from: Vector3, to: Vector3, normal: Vector3, width: number, color: ColorRepresentation): void {
    const head = to
      .clone()
      .sub(from)
      .setLength(4 * width);
    const neck = to.clone().sub(head);
    const barb = normal.clone().cross(head).multiplyScalar(0.45);
    this.line(from, neck, normal, width, color);
    this.fill([neck.clone().sub(barb), to, neck.add(barb)], color);
  }

  toGeometry(): BufferGeometry {
    return new BufferGeometry()
      .setAttribute('position', new Float32BufferAttribute(this.positions, 3))
      .setAttribute('color', new Float32BufferAttribute(this.colors, 4));
  }
}
