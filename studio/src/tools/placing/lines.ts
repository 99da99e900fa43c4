// Outlines over the picture. They are SVG, so they stay crisp at any quality and following the pointer draws no frame.

import type { Vec3 } from 'worldloom';
import type { ToolContext } from '../tool.js';
import './lines.css';

/** Each is a class in lines.css. */
export type LineStyle = 'chosen' | 'faint' | 'area' | 'trail' | 'removed' | 'refused';

/** Places in world metres. A closed one repeats its first. */
export type Line = readonly Vec3[];

const SVG = 'http://www.w3.org/2000/svg';

export class Lines {
  private readonly svg = document.createElementNS(SVG, 'svg');
  private readonly layers = new Map<string, { path: SVGPathElement; lines: readonly Line[]; style: LineStyle }>();

  constructor(private readonly context: ToolContext) {
    this.svg.classList.add('placing-lines');
    this.svg.ariaHidden = 'true';
    context.renderer.domElement.after(this.svg);
  }

  /** Replaces the lines that were set under this name. */
  set(name: string, lines: readonly Line[] = [], style: LineStyle = 'chosen'): void {
    const known = this.layers.get(name);
    const path = known?.path ?? this.svg.appendChild(document.createElementNS(SVG, 'path'));
    if (style !== known?.style) {
      path.setAttribute('class', style);
      path.dataset.name = name;
    }
    this.layers.set(name, { path, lines, style });
    if (lines.length > 0 || known?.lines.length !== 0) this.trace(path, lines);
  }

  /** Follows the camera. */
  draw(): void {
    for (const { path, lines } of this.layers.values()) if (lines.length > 0) this.trace(path, lines);
  }

  dispose(): void {
    this.svg.remove();
  }

  private trace(path: SVGPathElement, lines: readonly Line[]): void {
    let steps = '';
    for (const line of lines) {
      let isJoined = false;
      for (const place of line) {
        const point = this.context.toScreen(place);
        if (point) steps += `${isJoined ? 'L' : 'M'}${point.x.toFixed(1)} ${point.y.toFixed(1)}`;
        isJoined = point !== undefined;
      }
    }
    path.setAttribute('d', steps);
  }
}
