import type { Color } from '../../math/color.js';
import type { Vec3 } from '../../values/box.js';
import { checkLimit } from '../../values/limits.js';
import { WorldloomError } from '../../values/problem.js';
import { between, lengthOf } from '../../values/vectors.js';
import type { Polygons } from './drawing.js';

interface Corner {
  position: Vec3;
  color: Color;
}

/** Corners nearer than this share of an outline's length are one: a path that closes ends a rounding error away. */
const SAME_PLACE = 1e-7;

/** Gathers polygons. They have a stack of their own, apart from that of branches. */
export class Outlines {
  private readonly open: { node: number; corners: Corner[] }[] = [];
  private readonly starts = [0];
  private readonly nodes: number[] = [];
  private readonly positions: number[] = [];
  private readonly colors: number[] = [];
  /** Filling a polygon takes time that grows with the square of its corners. */
  private fillingWork = 0;

  /** How many corners the innermost open polygon has, or -1 if none is open. */
  get marked(): number {
    return this.open.at(-1)?.corners.length ?? -1;
  }

  start(node: number): void {
    this.open.push({ node, corners: [] });
  }

  mark(position: Vec3, color: Color): void {
    this.open.at(-1)?.corners.push({ position, color });
  }

  /** An outline of fewer than three places is dropped, as a leaf that has not grown yet is. */
  end(): void {
    const outline = this.open.pop();
    if (!outline) throw new WorldloomError('SYNTAX', 'a "}" comes before any "{", so it closes no polygon.');
    const { corners, node } = outline;
    const sides = corners.map(({ position }, at) =>
      lengthOf(between(position, corners[(at + 1) % corners.length].position)),
    );
    const least = SAME_PLACE * sides.reduce((sum, side) => sum + side, 0);
    const kept = corners.filter(
      (_, at) => at === 0 || (sides[at - 1] > least && (at < sides.length - 1 || sides[at] > least)),
    );
    if (kept.length < 3) return;
    this.fillingWork += kept.length * kept.length;
    checkLimit('lsystemWork', this.fillingWork, 'operations to fill polygons', 'Give each polygon fewer corners.');
    for (const { position, color } of kept) {
      this.positions.push(...position);
      this.colors.push(...color);
    }
    this.starts.push(this.positions.length / 3);
    this.nodes.push(node);
  }

  finish(): Polygons {
    return {
      starts: Uint32Array.from(this.starts),
      nodes: Int32Array.from(this.nodes),
      positions: Float32Array.from(this.positions),
      colors: Float32Array.from(this.colors),
    };
  }
}
