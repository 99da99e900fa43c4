// What the brushes share: the ring under the pointer, and turning a drag into a stroke.

import type { Vec2, Vec3 } from 'worldloom';
import { clamp } from 'worldloom/math';
import type { Stroke } from 'worldloom/terrain';
import type { StoreApi } from 'zustand';
import { attempt } from '../../app/notices.js';
import { useLive } from '../../live/store.js';
import { draped, level } from '../placing/figures.js';
import { type Line, Lines } from '../placing/lines.js';
import { sizeStepOf } from '../placing/size-keys.js';
import { circle, closed, fromAbove, gapBetween, rounded, thinned } from '../plane.js';
import type { ActiveTool, ToolContext, ToolPointer } from '../tool.js';

export interface Tip {
  readonly radius: number;
  readonly hardness: number;
}

export const RADII = { low: 1, high: 300 };

/** One stroke, from the press on. */
export interface Painting {
  readonly effect: Omit<Stroke, 'radius' | 'through'>;
  /** `newest` is the part that has just been drawn. Without it, the stroke is shown as a pale trail. */
  show?(stroke: Stroke, newest: Stroke): void;
  /** Asks about the ground as it was before the stroke. */
  asItWas?<Answer>(ask: () => Answer): Answer;
  commit(stroke: Stroke): void;
  /** The stroke is in the picture, or was given up. */
  end?(): void;
}

interface Drag {
  readonly painting: Painting;
  readonly tip: Tip;
  readonly points: Vec2[];
  readonly trail: Line[];
}

/** As shares of the radius: how far the pointer goes for a new point, and how far the stored line may stray. */
const SPACING = 1 / 5;
const TOLERANCE = 1 / 30;
const GROWTH = 1.25;

function strokeOf({ painting, tip: { radius, hardness }, points }: Drag): Stroke {
  const decimals = radius < 5 ? 2 : 1;
  const through = thinned(points, TOLERANCE * radius).map(
    ([x, z]): Vec2 => [rounded(x, decimals), rounded(z, decimals)],
  );
  return { ...painting.effect, radius, ...(hardness > 0 && { hardness }), through };
}

export function painter(
  context: ToolContext,
  tips: Pick<StoreApi<Tip>, 'getState' | 'subscribe'> & { setState(tip: Partial<Tip>): void },
  begin: (at: Vec3, pointer: ToolPointer) => Painting | undefined,
): ActiveTool {
  const lines = new Lines(context);
  let drag: Drag | undefined;
  let under: Vec3 | undefined;

  // A volume finds a height by casting a ray, which is too slow for a ring.
  const ring = (at: Vec3, radius: number): Line => {
    const rim = closed(circle(fromAbove(at), radius));
    return useLive.getState().kind === 'land' ? draped(context, rim, at[1]) : level(rim, at[1]);
  };
  const showRing = (): void => {
    const { radius, hardness } = drag?.tip ?? tips.getState();
    lines.set('brush', under && [ring(under, radius)]);
    lines.set('core', under && [ring(under, radius * Math.max(hardness, 0.02))], 'faint');
  };
  const extend = (current: Drag, at: Vec3, spacing: number): void => {
    const { painting, tip, points, trail } = current;
    const last = points.at(-1);
    if (last && gapBetween(last, fromAbove(at)) < spacing * tip.radius) return;
    points.push(fromAbove(at));
    const stroke = { ...painting.effect, radius: tip.radius, hardness: tip.hardness, through: [...points] };
    if (painting.show) painting.show(stroke, { ...stroke, through: points.slice(-2) });
    else {
      trail.push(ring(at, tip.radius));
      lines.set('trail', trail, 'trail');
    }
  };
  const follow = (pointer: ToolPointer, spacing: number): void => {
    const cast = (): Vec3 | undefined => context.ground(pointer);
    under = drag?.painting.asItWas ? drag.painting.asItWas(cast) : cast();
    if (drag && under) extend(drag, under, spacing);
    showRing();
  };
  const finish = ({ painting }: Drag): void => {
    painting.end?.();
    if (!drag) lines.set('trail');
    showRing();
  };
  const cancel = (): void => {
    const given = drag;
    drag = undefined;
    if (given) finish(given);
  };
  const unsubscribe = tips.subscribe(showRing);

  return {
    down(pointer) {
      const at = context.ground(pointer);
      const painting = at && begin(at, pointer);
      if (!painting) return false;
      drag = { painting, tip: tips.getState(), points: [], trail: [] };
      follow(pointer, SPACING);
      return true;
    },
    move: (pointer) => void follow(pointer, SPACING),
    up(pointer) {
      const done = drag;
      if (!done) return false;
      follow(pointer, TOLERANCE);
      drag = undefined;
      void attempt(() => done.painting.commit(strokeOf(done)))
        .then(() => context.shown())
        .then(() => finish(done));
      return true;
    },
    cancel,
    leave() {
      under = undefined;
      showRing();
    },
    key(event) {
      const step = sizeStepOf(event);
      if (step === 0) return false;
      const radius = Number((tips.getState().radius * GROWTH ** step).toPrecision(2));
      tips.setState({ radius: clamp(radius, RADII.low, RADII.high) });
      return true;
    },
    frame: () => lines.draw(),
    dispose() {
      cancel();
      unsubscribe();
      lines.dispose();
    },
  };
}
