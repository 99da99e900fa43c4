import { MousePointer2 } from 'lucide-react';
import { Box3, Vector3 } from 'three/webgpu';
import type { Thing } from 'worldloom';
import { isShowing, useLayout } from '../../app/layout.js';
import { attempt } from '../../app/notices.js';
import { selectNode, useSelection } from '../../app/selection.js';
import { applyChanges, useDocument } from '../../document/store.js';
import { removalOf, writtenEdits } from '../../document/written-edits.js';
import { useLive } from '../../live/store.js';
import type { Handle, HandleDrag } from '../handles/handle.js';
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
import { placeOf } from './edit-list.js';
import { Ghost } from './ghost.js';
import { matrixOf, nameOf, outlineOf } from './pose.js';
import { carried, dialOf, handlesOf, poseDrags } from './thing-handles.js';

const MOST_MARKED = 100;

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

/** While the list of edits is open, what was deleted can be brought back where it stood. */
function deletedHandles(context: ToolContext): Handle[] {
  const { data } = useDocument.getState();
  const deleted = isShowing('edits') ? writtenEdits(data).filter(({ verb }) => verb === 'delete') : [];
  return deleted.slice(-MOST_MARKED).flatMap((edit): Handle[] => {
    const place = placeOf(edit);
    const y = place && (place.length > 2 ? place[1] : context.heightAt(place[0], place[1]));
    if (!place || y === undefined) return [];
    const click = (): void => void attempt(() => applyChanges('Restore a thing', removalOf(data, [edit])));
    const position = [place[0], y, place[place.length - 1]] as const;
    return [{ id: `deleted ${edit.id}`, label: `Bring back ${edit.id}`, shape: 'plus', position, click }];
  });
}

function activate(context: ToolContext): ActiveTool {
  const [lines, ghost] = [new Lines(context), new Ghost(context)];
  let [isDragging, isActive] = [false, true];
  let grab: { press: ScreenPoint; base: ScreenPoint; drag?: HandleDrag } | undefined;

  const draw = (): void => {
    const { thing } = useThing.getState();
    lines.set('selected', thing && [outlineOf(thing)], 'area');
    lines.set('dial', thing && [dialOf(context, thing)], 'faint');
    context.handles.set([...(thing ? handlesOf(context, thing, drag) : []), ...deletedHandles(context)]);
  };
  /** Takes the thing from the picture, once that is of the document as it is now. */
  const catchUp = async (): Promise<void> => {
    const { revision } = useDocument.getState();
    await context.shown();
    const { thing: id } = useSelection.getState();
    // While detail is on its way, the picture may still have the thing as it was.
    const isBehind = revision !== useDocument.getState().revision || useLive.getState().stage === 'refining';
    if (!isActive || isDragging || isBehind) return;
    const thing = id === undefined ? undefined : context.view.thing(id);
    if (thing) useThing.setState({ thing, shown: thing });
    else if (id !== undefined) selectNode(undefined);
    draw();
  };
  const drag = poseDrags(context, (active) => {
    isDragging = active;
    if (!active) void catchUp();
  });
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

  const subscriptions = [
    useThing.subscribe(({ thing, shown }) => {
      ghost.show(thing === shown ? undefined : thing);
      draw();
    }),
    useSelection.subscribe(({ thing: id }) => {
      if (id === useThing.getState().thing?.id) return;
      const thing = id === undefined ? undefined : context.view.thing(id);
      useThing.setState({ thing, shown: thing });
    }),
    useDocument.subscribe((now, before) => now.revision !== before.revision && void catchUp()),
    useLive.subscribe((now, before) => now.stage === 'ready' && before.stage === 'refining' && void catchUp()),
    useLayout.subscribe(draw),
  ];
  draw();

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
      grab.drag ??= drag((from, to) => carried(context, from, to));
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
      if (isDragging || !thing || step === 0) return false;
      turnThing(thing, -step * TURN_STEP);
      return true;
    },
    frame() {
      lines.draw();
      draw();
    },
    dispose() {
      isActive = false;
      for (const unsubscribe of subscriptions) unsubscribe();
      useSelection.setState({ thing: undefined });
      useThing.setState({ thing: undefined, shown: undefined });
      ghost.dispose();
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
