import { LandPlot } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Vec2, Vec3 } from 'worldloom';
import { create } from 'zustand';
import { attempt } from '../../app/notices.js';
import { selectNode } from '../../app/selection.js';
import { freeName } from '../../document/references.js';
import { applyChanges, useDocument } from '../../document/store.js';
import { Segments } from '../../ui/index.js';
import { chooseTool } from '../../viewport/tool-store.js';
import { draped } from '../placing/figures.js';
import { Lines } from '../placing/lines.js';
import { circle, closed, fromAbove } from '../plane.js';
import type { ActiveTool, ScreenPoint, Tool, ToolContext } from '../tool.js';
import { settleChanges } from './changes.js';
import { faultOf, type GroundPlan, planOfCorners, type SettlementType, sizeThrough, TYPES } from './ground-plan.js';

/** Pixels within which two presses are at one place. */
const NEAR = 8;
export const OUTLINE_STEP = 4;

export const TYPE_OPTIONS = Object.entries(TYPES).map(([type, { label }]) => ({
  value: type as SettlementType,
  label,
}));

const useSettings = create<{ type: SettlementType; shape: 'round' | 'drawn' }>(() => ({
  type: 'village',
  shape: 'round',
}));

function isNear(a: ScreenPoint | undefined, b: ScreenPoint): boolean {
  return a !== undefined && Math.hypot(a.x - b.x, a.y - b.y) < NEAR;
}

function settle(context: ToolContext, plan: GroundPlan): void {
  const fault = faultOf(plan, context.view.bounds);
  if (fault) throw new Error(fault);
  const { type } = useSettings.getState();
  const { data } = useDocument.getState();
  const name = freeName(data, type);
  applyChanges(`Place a ${type}`, settleChanges(data, name, type, plan));
  chooseTool('select');
  selectNode(name);
}

function activate(context: ToolContext): ActiveTool {
  const lines = new Lines(context);
  let under: Vec3 | undefined;
  /** Of a round one that is being dragged out. */
  let press: { screen: ScreenPoint; center: Vec2; size?: number } | undefined;
  let corners: Vec3[] = [];

  const planned = (): GroundPlan | undefined => {
    const { type, shape } = useSettings.getState();
    const center = press?.center ?? (under && fromAbove(under));
    if (shape === 'round') return center && { center, size: press?.size ?? TYPES[type].size };
    return corners.length > 0 ? planOfCorners([...corners, ...(under ? [under] : [])].map(fromAbove)) : undefined;
  };
  const finish = (): boolean => {
    if (corners.length > 0) void attempt(() => settle(context, planOfCorners(corners.map(fromAbove))));
    return corners.length > 0;
  };
  const draw = (): void => {
    const { type, shape } = useSettings.getState();
    const plan = planned();
    const rim = plan && closed(plan.corners ?? circle(plan.center, plan.size / 2, 64));
    const fault = plan && (plan.corners?.length ?? 3) > 2 ? faultOf(plan, context.view.bounds) : undefined;
    const y = (under ?? corners[0])?.[1] ?? 0;
    lines.set('plan', rim && [draped(context, rim, y, OUTLINE_STEP)], fault ? 'refused' : 'area');
    context.handles.set(
      corners
        .slice(0, 1)
        .map((position) => ({ id: 'first', label: 'Close the outline', shape: 'ring', position, click: finish })),
    );
    const drawing =
      corners.length < 3 ? `Click the corners of the ${type}.` : 'Click more corners, or press Enter to finish.';
    const round = press?.size ? `${press.size} m wide.` : `Click to place a ${type}, or drag outwards from its middle.`;
    context.setHint(fault ?? (shape === 'round' ? round : drawing));
  };
  const unsubscribe = useSettings.subscribe(({ shape }) => {
    if (shape === 'round') corners = [];
    draw();
  });
  draw();

  return {
    down(pointer) {
      const at = useSettings.getState().shape === 'round' ? context.ground(pointer) : undefined;
      press = at && { screen: pointer, center: fromAbove(at) };
      return press !== undefined;
    },
    move(pointer) {
      under = context.ground(pointer) ?? (press && under && context.onPlane(pointer, under));
      if (press && under && (press.size || !isNear(press.screen, pointer)))
        press.size = sizeThrough(press.center, fromAbove(under));
      draw();
      return press !== undefined;
    },
    up() {
      const plan = planned();
      press = undefined;
      if (plan) void attempt(() => settle(context, plan));
      return true;
    },
    cancel() {
      press = undefined;
      draw();
    },
    click(pointer) {
      const [at, last] = [context.ground(pointer), corners.at(-1)];
      if (at && !isNear(last && context.toScreen(last), pointer)) corners.push(at);
      draw();
      return true;
    },
    doubleClick: finish,
    leave() {
      under = undefined;
      draw();
    },
    key({ key, ctrlKey, metaKey }) {
      if (corners.length === 0) return false;
      if (key === 'Enter') return finish();
      const isUndo = key === 'z' && (ctrlKey || metaKey);
      if (!isUndo && !['Escape', 'Backspace', 'Delete'].includes(key)) return false;
      corners = key === 'Escape' ? [] : corners.slice(0, -1);
      draw();
      return true;
    },
    frame: () => lines.draw(),
    dispose() {
      unsubscribe();
      lines.dispose();
    },
  };
}

function Options(): ReactNode {
  const { type, shape } = useSettings();
  return (
    <>
      <Segments
        label="Kind"
        hideLabel
        value={type}
        options={TYPE_OPTIONS}
        onChange={(next) => useSettings.setState({ type: next })}
      />
      <Segments
        label="Outline"
        value={shape}
        options={[
          { value: 'round', label: 'Natural' },
          { value: 'drawn', label: 'Drawn by hand' },
        ]}
        onChange={(next) => useSettings.setState({ shape: next })}
      />
    </>
  );
}

export const settlementTool: Tool = {
  id: 'settlement',
  label: 'Place a settlement',
  icon: LandPlot,
  key: 'M',
  hint: 'Click to place a settlement, or drag outwards from its middle.',
  cursor: 'crosshair',
  unavailable: ({ kind }) => (kind === 'land' ? undefined : 'A settlement needs a land to stand on.'),
  Options,
  activate,
};
