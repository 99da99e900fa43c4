import type { Vec2 } from 'worldloom';
import { messageOf, notify } from '../../app/notices.js';
import { selectNode } from '../../app/selection.js';
import { preview } from '../building/drafts.js';
import { addToLand, anchorsBut, MAGNET, markAt, nameFor, previewNew, snapped } from '../building/new-nodes.js';
import type { NodeData } from '../building/node-changes.js';
import { inMetres, onGround, pixelsTo } from '../building/places.js';
import { useBuildSettings } from '../building/settings.js';
import { prepareAround } from '../building/sketcher.js';
import { Lines } from '../placing/lines.js';
import { along, gapBetween } from '../plane.js';
import type { ActiveTool, ScreenPoint, ToolContext, ToolPointer } from '../tool.js';
import { curveOf, lineOf, type Path, readPath } from './path-model.js';
import { Stroke } from './stroke.js';

type Drawn = 'wall' | 'road';

/** Pixels that a press must move to draw freehand. */
const LEAST_DRAG = 6;

/** The node that holds the points. It names only what differs from the defaults. */
function lineNode(type: Drawn, through: readonly Vec2[], isClosed: boolean): NodeData {
  const { wall, road, corners } = useBuildSettings.getState();
  const line = { through, closed: isClosed || undefined, tangent: corners ? 'linear' : undefined };
  if (type === 'road' && road.findsWay)
    return { type, through: isClosed ? [...through, through[0]] : through, width: road.width };
  if (type === 'road') return { type: 'spline', ...line, width: road.width };
  const usual: NodeData = useBuildSettings.getInitialState().wall;
  return { type, ...line, ...Object.fromEntries(Object.entries(wall).filter(([key, value]) => value !== usual[key])) };
}

/** The two edges of a way along a line. */
function edgesOf(corners: readonly Vec2[], width: number): Vec2[][] {
  return [-0.5, 0.5].map((side) =>
    corners.map((corner, row) => {
      const [x, z] = along(corners[row + 1] ?? corner, corners[row - 1] ?? corner, -1);
      return along(corner, [-z, x], (side * width) / (Math.hypot(x, z) || 1));
    }),
  );
}

/** Draws a wall or a road: freehand in one drag, or click by click. */
class Drawing implements ActiveTool {
  private readonly guides: Lines;
  private stroke: Stroke | undefined;
  private name = '';
  private anchors: readonly Vec2[] = [];
  private press: { at: ScreenPoint; isFirst: boolean; hasMoved: boolean } | undefined;
  private aimed: Vec2 | undefined;
  /** The last line that could be built. */
  private path: Path | undefined;

  constructor(
    private readonly context: ToolContext,
    private readonly type: Drawn,
  ) {
    this.guides = new Lines(context);
  }

  down(pointer: ToolPointer): boolean {
    const place = this.aim(pointer);
    if (!place) return this.stroke !== undefined;
    this.press = { at: pointer, isFirst: !this.stroke, hasMoved: false };
    if (!this.stroke) {
      [this.stroke, this.name] = [new Stroke(), nameFor(this.type)];
      selectNode(undefined);
      prepareAround(place);
    }
    // A second click on the last point ends the line, as a double click does.
    const last = this.stroke.points.at(-1);
    if (this.isClosing() || (last && pixelsTo(this.context, onGround(this.context, last), pointer) < MAGNET / 2))
      this.finish();
    else this.stroke.mark(place, this.pixel);
    return true;
  }

  move(pointer: ToolPointer): boolean {
    const place = this.aim(pointer);
    const { stroke, press } = this;
    if (!stroke || !place) return false;
    if (press) press.hasMoved ||= Math.hypot(pointer.x - press.at.x, pointer.y - press.at.y) >= LEAST_DRAG;
    if (press?.hasMoved && !pointer.shift && !this.isClosing()) stroke.trace(place, this.pixel);
    this.show(place);
    return true;
  }

  up(): boolean {
    const { press, aimed } = this;
    this.press = undefined;
    if (press?.hasMoved && (press.isFirst || this.isClosing())) this.finish();
    else if (press?.hasMoved && aimed) this.stroke?.mark(aimed, this.pixel);
    else if (this.stroke) this.show(aimed);
    return true;
  }

  key({ key, ctrlKey, metaKey }: KeyboardEvent): boolean {
    const { stroke } = this;
    if (!stroke) return false;
    if (key === 'Escape' && stroke.points.length < 2) this.cancel();
    else if (key === 'Enter' || key === 'Escape') {
      this.show(undefined);
      this.finish();
    } else if (key === 'Backspace' || key === 'Delete' || (key === 'z' && (ctrlKey || metaKey))) {
      stroke.points.pop();
      if (stroke.points.length > 0) this.show(this.aimed);
      else this.cancel();
    } else return false;
    return true;
  }

  cancel(): void {
    [this.stroke, this.press, this.path] = [undefined, undefined, undefined];
    preview();
    this.context.setHint();
    this.frame();
  }

  leave(): void {
    this.aimed = undefined;
    if (this.stroke) this.show(undefined);
    this.frame();
  }

  frame(): void {
    const { context, path, aimed, stroke, type } = this;
    const marks = [aimed, stroke?.points[0]].flatMap((place) => (place ? [markAt(context, place)] : []));
    const edges = path && type === 'road' ? edgesOf(lineOf(path).corners, useBuildSettings.getState().road.width) : [];
    const outline = edges.flatMap((edge, side) => (side === 0 ? edge : edge.toReversed()));
    this.guides.set('marks', marks);
    this.guides.set('way', [[...outline, ...outline.slice(0, 1)].map((corner) => onGround(context, corner))], 'area');
  }

  dispose(): void {
    this.cancel();
    this.guides.dispose();
  }

  /** Metres to a pixel at the pointer. */
  private get pixel(): number {
    return this.aimed ? this.context.metresPerPixel(onGround(this.context, this.aimed)) : 0;
  }

  private aim(pointer: ToolPointer): Vec2 | undefined {
    const { context, stroke } = this;
    const ground = context.ground(pointer);
    if (!stroke) this.anchors = anchorsBut();
    const start = stroke && stroke.points.length >= 3 ? [stroke.points[0]] : [];
    if (ground || !stroke) this.aimed = ground && snapped(context, ground, pointer, [...start, ...this.anchors]);
    if (!stroke) this.frame();
    return ground && this.aimed;
  }

  private isClosing(place = this.aimed): boolean {
    const points = this.stroke?.points ?? [];
    return place !== undefined && points.length >= 3 && gapBetween(place, points[0]) === 0;
  }

  private show(end: Vec2 | undefined): void {
    const isClosed = end !== undefined && this.isClosing(end);
    const points = this.stroke?.endingAt(end, this.pixel) ?? [];
    const through = isClosed && points.length > 3 ? points.slice(0, -1) : points;
    const path = readPath(lineNode(this.type, through, through !== points));
    let says: string | undefined;
    try {
      const length = path && inMetres(curveOf(path).length);
      const refusal = path && this.type === 'wall' ? previewNew(this.name, path.node) : preview();
      if (!refusal) this.path = path;
      const advice = this.press?.hasMoved
        ? 'Let go to build it.'
        : 'Click to go on, and double-click to end. Backspace goes back.';
      says = refusal ?? [length, isClosed ? 'The loop closes here.' : advice].filter(Boolean).join(' · ');
    } catch (thrown) {
      says = messageOf(thrown);
    }
    this.context.setHint(says);
    this.frame();
  }

  private finish(): void {
    const { path, name, type } = this;
    const spline = nameFor(`${name}Line`);
    if (!path) notify(`Drag to draw a ${type}, or click each of its points.`);
    else if (path.node.type === type) addToLand(`Draw a ${type}`, name, path.node);
    else addToLand('Draw a road', name, { type, path: spline }, { [spline]: path.node });
    this.cancel();
  }
}

export function drawLines(context: ToolContext, type: Drawn): ActiveTool {
  return new Drawing(context, type);
}
