// The selected thing's outline, handles and ghost, kept up with the selection and the document.

import { isShowing, useLayout } from '../../app/layout.js';
import { attempt } from '../../app/notices.js';
import { selectNode, useSelection } from '../../app/selection.js';
import { applyChanges, useDocument } from '../../document/store.js';
import { removalOf, writtenEdits } from '../../document/written-edits.js';
import { useLive } from '../../live/store.js';
import type { Handle } from '../handles/handle.js';
import { Lines } from '../placing/lines.js';
import type { ToolContext } from '../tool.js';
import { useThing } from './actions.js';
import { placeOf } from './edit-list.js';
import { Ghost } from './ghost.js';
import { outlineOf } from './pose.js';
import type { PoseDrag } from './thing-handles.js';
import { dialOf, handlesOf, poseDrags } from './thing-handles.js';

const MOST_MARKED = 100;

interface SelectedMarks {
  readonly drag: PoseDrag;
  isDragging(): boolean;
  draw(): void;
  /** It lets go of the thing too. */
  dispose(): void;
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

export function markSelected(context: ToolContext): SelectedMarks {
  const [lines, ghost] = [new Lines(context), new Ghost(context)];
  let [isDragging, isActive] = [false, true];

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
    drag,
    isDragging: () => isDragging,
    draw,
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
