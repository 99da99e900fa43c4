// The outline and the handles of the selected settlement. It is planned again when a handle is let go.

import type { Vec2, Vec3 } from 'worldloom';
import { attempt } from '../../app/notices.js';
import { useSelection } from '../../app/selection.js';
import { useDocument } from '../../document/store.js';
import { useLive } from '../../live/store.js';
import { uncrowded } from '../building/editing.js';
import type { Handle, HandleDrag } from '../handles/handle.js';
import { draped } from '../placing/figures.js';
import { Lines } from '../placing/lines.js';
import { circle, closed, fromAbove, gapBetween } from '../plane.js';
import type { ActiveTool, NodeEditor, ToolContext } from '../tool.js';
import { reshape } from './changes.js';
import { currentPlan, type Generated, generatedOutline } from './current-plan.js';
import { faultOf, type GroundPlan, planOfCorners, refitted, reshaped, sizeThrough, TYPES } from './ground-plan.js';
import { OUTLINE_STEP } from './settlement-tool.js';

/** Past this many, corners would hide the settlement. */
const MOST_CORNER_HANDLES = 64;
/** Pixels that a side needs to have a plus between its corners. */
const LEAST_SIDE = 36;

class Editor implements ActiveTool {
  private readonly lines: Lines;
  private readonly subscriptions: (() => void)[];
  private generated: Generated | undefined;
  private dragged: GroundPlan | undefined;
  private isActive = true;

  constructor(
    private readonly context: ToolContext,
    private readonly name: string,
  ) {
    this.lines = new Lines(context);
    this.subscriptions = [
      useDocument.subscribe(() => this.draw()),
      useSelection.subscribe(() => this.draw()),
      useLive.subscribe((now, before) => now.world !== before.world && void this.fetchOutline()),
    ];
    void this.fetchOutline();
    this.draw();
  }

  frame(): void {
    this.draw();
  }

  dispose(): void {
    this.isActive = false;
    for (const unsubscribe of this.subscriptions) unsubscribe();
    this.lines.dispose();
  }

  private async fetchOutline(): Promise<void> {
    const { world } = useLive.getState();
    // A world that cannot be generated says so among its problems.
    const generated = world && (await generatedOutline(world, this.name).catch(() => undefined));
    if (!this.isActive || world !== useLive.getState().world) return;
    this.generated = generated;
    this.draw();
  }

  private onGround([x, z]: Vec2): Vec3 {
    return [x, this.context.heightAt(x, z) ?? 0, z];
  }

  private draw(): void {
    const { context, generated } = this;
    const written = currentPlan(useDocument.getState().data, useLive.getState().world, this.name);
    const plan = useSelection.getState().thing === undefined ? (this.dragged ?? written) : undefined;
    context.handles.set(plan && written ? this.shownHandles(plan, written) : []);
    if (!plan) {
      this.lines.set('outline');
      return;
    }
    const natural = generated && !generated.plan.corners && refitted(generated.outline, generated.plan, plan);
    const rim = plan.corners ? closed(plan.corners) : natural || closed(circle(plan.center, plan.size / 2, 64));
    const fault = this.dragged && faultOf(plan, context.view.bounds);
    const line = draped(context, rim, this.onGround(plan.center)[1], OUTLINE_STEP);
    this.lines.set('outline', [line], fault ? 'refused' : this.dragged ? 'area' : 'chosen');
    context.setHint(this.dragged && (fault ?? `${Math.round(plan.size)} m wide.`));
  }

  private write(label: string, from: GroundPlan, to: GroundPlan, merge?: string): void {
    const fault = faultOf(to, this.context.view.bounds);
    void attempt(() => {
      if (fault) throw new Error(fault);
      reshape(`${label} ${this.name}`, this.name, from, to, merge);
    });
  }

  private drags(label: string, from: GroundPlan, planFor: (place: Vec2) => GroundPlan): Handle['drag'] {
    const finish = (): void => {
      this.dragged = undefined;
      this.draw();
    };
    return (pointer): HandleDrag => ({
      move: (position) => {
        this.dragged = planFor(fromAbove(position));
        this.draw();
      },
      end: () => {
        if (this.dragged) this.write(label, from, this.dragged, pointer ? undefined : `${label} ${this.name}`);
        finish();
      },
      cancel: finish,
    });
  }

  /** Corners that would lie under one another are left out. The written plan decides, so a drag keeps its handle. */
  private shownHandles(plan: GroundPlan, written: GroundPlan): Handle[] {
    const resting = this.handlesOf(written);
    const corners = resting.filter(({ id }) => id.startsWith('corner'));
    const clear = uncrowded(this.context, [], corners);
    const hidden = new Set(corners.flatMap((handle) => (clear.includes(handle) ? [] : handle.id)));
    return (plan === written ? resting : this.handlesOf(plan)).filter(({ id }) => !hidden.has(id));
  }

  private handlesOf(plan: GroundPlan): Handle[] {
    const { center, size, corners = [] } = plan;
    // Beside an outline, so that it covers no corner.
    const beyond = plan.corners ? 1.25 : 1;
    const widthAt = (place: Vec2): number =>
      sizeThrough(center, [center[0] + (place[0] - center[0]) / beyond, center[1] + (place[1] - center[1]) / beyond]);
    // Towards the middle of the world, where there is ground to stand on.
    const [west = -Infinity, , east = Infinity] = this.context.view.bounds ?? [];
    const side = east - center[0] < center[0] - west ? -1 : 1;
    const whole: Handle[] = [
      {
        id: 'middle',
        label: `Move ${this.name}`,
        shape: 'diamond',
        position: this.onGround(center),
        step: 2,
        drag: this.drags('Move', plan, (place) => reshaped(plan, { center: place })),
      },
      {
        id: 'size',
        label: `Resize ${this.name}`,
        shape: 'arrow',
        position: this.onGround([center[0] + (side * beyond * size) / 2, center[1]]),
        constraint: { line: [1, 0, 0] },
        step: 2,
        drag: this.drags('Resize', plan, (place) => reshaped(plan, { size: widthAt(place) })),
      },
    ];
    return [
      ...whole,
      ...(corners.length > MOST_CORNER_HANDLES ? [] : corners.flatMap((_, at) => this.cornerHandles(plan, at))),
    ];
  }

  private cornerHandles(plan: GroundPlan, at: number): Handle[] {
    const corners = plan.corners as readonly Vec2[];
    const [corner, next] = [corners[at], corners[(at + 1) % corners.length]];
    const halfway: Vec2 = [(corner[0] + next[0]) / 2, (corner[1] + next[1]) / 2];
    const inserted = (place: Vec2): GroundPlan => planOfCorners(corners.toSpliced(at + 1, 0, place));
    const remove = (): void => this.write('Outline', plan, planOfCorners(corners.toSpliced(at, 1)));
    const isRoomy = gapBetween(corner, next) > LEAST_SIDE * this.context.metresPerPixel(this.onGround(halfway));
    const handles: Handle[] = [
      {
        id: `corner ${at}`,
        label: `Corner ${at + 1} of ${this.name}`,
        position: this.onGround(corner),
        step: 1,
        drag: this.drags('Outline', plan, (place) => planOfCorners(corners.with(at, place))),
        doubleClick: remove,
        remove,
      },
      {
        id: `side ${at}`,
        label: `Add a corner after corner ${at + 1}`,
        shape: 'plus',
        position: this.onGround(halfway),
        drag: this.drags('Outline', plan, inserted),
        click: () => this.write('Outline', plan, inserted(halfway)),
      },
    ];
    return handles.slice(0, isRoomy ? 2 : 1);
  }
}

export const settlementEditor: NodeEditor = {
  types: Object.keys(TYPES),
  activate: (context, node) => new Editor(context, node),
};
