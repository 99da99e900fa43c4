import type { Vec2 } from '../values/box.js';
import { WorldloomError } from '../values/problem.js';
import { GLYPH_HEIGHT, GLYPH_WIDTH, glyphOf } from './glyphs.js';

const PAPER = [38, 35, 33];
const INK = [250, 244, 230];
const LEAST_CELL = 32;

/** A picture made of equal cells, row by row, each with a label in its lower left corner. One cell fills it. */
export class ContactSheet {
  readonly rgb: Uint8Array;
  /** The width and height of each cell's picture. */
  readonly cell: Vec2;
  private readonly columns: number;
  private readonly gap: number;

  constructor(
    private readonly size: Vec2,
    count: number,
  ) {
    const [width, height] = size;
    // The columns that give the largest cells of about three by two.
    const roomWith = (columns: number): number => Math.min(width / columns / 1.4, height / Math.ceil(count / columns));
    const choices = Array.from({ length: count }, (_, index) => index + 1);
    this.columns = choices.reduce((best, columns) => (roomWith(columns) > roomWith(best) ? columns : best));
    this.gap = count > 1 ? Math.ceil(Math.min(width, height) / 240) : 0;
    const side = (whole: number, cells: number): number => Math.floor((whole - this.gap * (cells + 1)) / cells);
    this.cell = [side(width, this.columns), side(height, Math.ceil(count / this.columns))];
    if (count > 1 && Math.min(...this.cell) < LEAST_CELL) {
      const message = `${count} seeds on ${width} x ${height} pixels leave cells of ${this.cell.join(' x ')}, but a cell needs ${LEAST_CELL} a side. Ask for a larger size or fewer seeds.`;
      throw new WorldloomError('INVALID_VALUE', message);
    }
    this.rgb = new Uint8Array(3 * width * height).map((_, at) => PAPER[at % 3]);
  }

  /** `rgba` is a cell's picture, top row first. */
  paste(index: number, rgba: Uint8Array, label?: string): void {
    const [width, height] = this.cell;
    const left = this.gap + (index % this.columns) * (width + this.gap);
    const top = this.gap + Math.floor(index / this.columns) * (height + this.gap);
    const offsetOf = (x: number, y: number): number => 3 * ((top + y) * this.size[0] + left + x);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        for (let channel = 0; channel < 3; channel++)
          this.rgb[offsetOf(x, y) + channel] = rgba[4 * (y * width + x) + channel];
      }
    }
    if (label !== undefined) this.write(label, offsetOf);
  }

  private write(label: string, offsetOf: (x: number, y: number) => number): void {
    const [width, height] = this.cell;
    const scale = Math.max(Math.round(Math.min(width, height) / 130), 1);
    const advance = GLYPH_WIDTH + 1;
    const glyphs = [...label].slice(0, Math.floor((width / scale - 3) / advance)).map(glyphOf);
    const [across, down] = [scale * (glyphs.length * advance + 3), scale * (GLYPH_HEIGHT + 4)];
    for (let y = 0; y < down; y++) {
      for (let x = 0; x < across; x++) {
        const [column, row] = [Math.floor(x / scale) - 2, Math.floor(y / scale) - 2];
        const inked = glyphs[Math.floor(column / advance)]?.(column % advance, row);
        this.rgb.set(inked ? INK : PAPER, offsetOf(x, height - down + y));
      }
    }
  }
}
