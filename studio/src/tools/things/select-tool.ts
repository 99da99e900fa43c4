import { MousePointer2 } from 'lucide-react';
import { Box3, Vector3 } from 'three/webgpu';
import type { Thing } from 'worldloom';
import { selectNode, useSelection } from '../../app/selection.js';
import { useDocument } from '../../document/store.js';
import type { HandleDrag } from '../handles/handle.js';
import { ownerOf } from '../placing/chain.js';
import { Lines } from '../placing/lines.js';
import { sizeStepOf } from '../placing/size-keys.js';
import {
  type ActiveTool,
  CLICK_SLACK,
  type ScreenPoint,
  type Tool,
  type ToolContext,
  type ToolPointer,
} from '../tool.js';
import { selectThing, TURN_STEP, turnThing, useThing } from './actions.js';
import { matrixOf, nameOf, outlineOf } from './pose.js';
import { markSelected } from './selected-marks.js';
import { carried } from './thing-handles.js';

interface Found {
  readonly thing?: Thing;
  readonly node?: string;
}

function findAt(context: ToolContext, pointer: ScreenPoint): Found {
  const picked = context.pick(pointer);
  if (!picked || picked.role === 'ground') return {};
  const thing = context.view.thing(picked.id.replace(/\/foundation$/, ''));
  return { thing, node: ownerOf(useDocument.getState().data, picked.node) };
}

/** Anywhere in its box will do: a crown is mostly gaps. */
function isOver({ ray }: ToolPointer, thing: Thing | undefined): thing is Thing {
  if (!thing?.asset) return false;
  const { min, max } = thing.asset.extent;
  const box = new Box3(new Vector3(...min), new Vector3(...max));
  return ray.clone().applyMatrix4(matrixOf(thing).invert()).intersectsBox(box);
}

function activate(context: ToolContext): ActiveTool {
  const [lines, marks] = [new Lines(context), markSelected(context)];
  let grab: { press: ScreenPoint; base: ScreenPoint; drag?: HandleDrag } | undefined;

  const hover = (pointer?: ToolPointer): void => {
    const isOverSelected = pointer && isOver(pointer, useThing.getState().thing);
    const { thing, node } = pointer && !pointer.pressed && !isOverSelected ? findAt(context, pointer) : ({} as Found);
    const other = node === useSelection.getState().node ? undefined : node;
    const what = thing ? `${nameOf(thing)}${node ? ` of ${node}` : ''}` : other;
    lines.set('hovered', thing && [outlineOf(thing)], 'faint');
    context.setCursor(isOverSelected ? 'grab' : what ? 'pointer' : undefined);
    context.setHint(
      isOverSelected
        ? 'Drag to move it. [ and ] turn it, and Delete takes it away.'
        : what && `Click to select: ${what}`,
    );
  };
  const click = (pointer: ToolPointer): boolean => {
    const { thing, node } = findAt(context, pointer);
    if (!thing) selectNode(node);
    else if (thing.id !== useSelection.getState().thing) selectThing(thing);
    hover(pointer);
    return true;
  };

  return {
    down(pointer) {
      const { thing } = useThing.getState();
      const base = isOver(pointer, thing) && context.toScreen(thing.position);
      grab = base ? { press: pointer, base } : undefined;
      return grab !== undefined;
    },
    move(pointer) {
      if (!grab) return void hover(pointer);
      const [x, y] = [pointer.x - grab.press.x, pointer.y - grab.press.y];
      if (!grab.drag && Math.hypot(x, y) < CLICK_SLACK) return true;
      grab.drag ??= marks.drag((from, to) => carried(context, from, to));
      context.setCursor('grabbing');
      // Its base keeps its place on the screen beside the pointer, wherever it was taken hold of.
      const to = context.ground({ x: grab.base.x + x, y: grab.base.y + y });
      if (to) grab.drag.move(to, pointer);
      return true;
    },
    up(pointer) {
      const { drag: done } = grab ?? {};
      grab = undefined;
      if (!done) return useThing.getState().thing !== useThing.getState().shown || click(pointer);
      done.end();
      hover(pointer);
      return true;
    },
    cancel() {
      grab?.drag?.cancel();
      grab = undefined;
      hover();
    },
    click,
    leave: () => hover(),
    key(event) {
      const { thing } = useThing.getState();
      const step = sizeStepOf(event);
      if (marks.isDragging() || !thing || step === 0) return false;
      turnThing(thing, -step * TURN_STEP);
      return true;
    },
    frame() {
      lines.draw();
      marks.draw();
    },
    dispose() {
      marks.dispose();
      lines.dispose();
    },
  };
}

export const selectTool: Tool = {
  id: 'select',
  label: 'Select and move',
  icon: MousePointer2,
  key: 'V',
  hint: 'Click anything to select it.',
  activate,
};
