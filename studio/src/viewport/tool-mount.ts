import { Group } from 'three/webgpu';
import { messageOf, notify } from '../app/notices.js';
import type { LiveWorld } from '../live/live-world.js';
import { HandleSet } from '../tools/handles/handle-set.js';
import type { ActiveTool, ToolContext, ToolPointer } from '../tools/tool.js';
import type { Picture } from './picture.js';
import { onLine, onPlane } from './rays.js';
import { useTools } from './tool-store.js';
import type { Viewer } from './viewer.js';

/** What all tools work in. */
export interface Workplace {
  readonly viewer: Viewer;
  readonly live: Pick<LiveWorld, 'hold' | 'shown'>;
  /** Over the canvas, and as large. */
  readonly handleLayer: HTMLElement;
}

export function pointerOf(viewer: Viewer, event: MouseEvent): ToolPointer {
  const { left, top } = viewer.graphics.renderer.domElement.getBoundingClientRect();
  const at = { x: event.clientX - left, y: event.clientY - top };
  const { buttons, shiftKey: shift, altKey: alt, ctrlKey, metaKey } = event;
  return { ...at, ray: viewer.rayThrough(at), pressed: (buttons & 1) === 1, shift, alt, ctrl: ctrlKey || metaKey };
}

/** A tool, an editor or a companion on one picture, with all that it has added to it. */
export class ToolMount {
  readonly handles: HandleSet;
  private readonly overlay = new Group();
  private readonly undos = new Set<() => void>();
  private readonly active: ActiveTool | undefined;
  private readonly said: { hint?: string; cursor?: string } = {};
  private disposed = false;

  constructor(place: Workplace, picture: Picture, activate: (context: ToolContext) => ActiveTool) {
    const { viewer, live } = place;
    const { view, probe } = picture;
    const context: Omit<ToolContext, 'handles'> = {
      renderer: viewer.graphics.renderer,
      camera: viewer.camera,
      view,
      overlay: this.overlay,
      ground: (at) => probe.ground(viewer.rayThrough(at))?.toArray(),
      pick: (at) => probe.pick(viewer.rayThrough(at)),
      onPlane: (at, point, normal) => onPlane(viewer.rayThrough(at), point, normal),
      onLine: (at, point, direction) => onLine(viewer.rayThrough(at), point, direction),
      heightAt: (x, z) => view.heightAt(x, z, { coarse: true }),
      toScreen: (point) => viewer.toScreen(point),
      metresPerPixel: (point) => viewer.metresPerPixel(point),
      invalidate: viewer.frames.invalidate,
      hold: () => this.untilGone(live.hold()),
      shown: () => live.shown(),
      hide: (ids) => {
        const restore = view.hide(ids);
        viewer.frames.invalidate();
        return this.untilGone(() => {
          restore();
          viewer.frames.invalidate();
        });
      },
      setCursor: (cursor) => this.say('cursor', cursor),
      setHint: (hint) => this.say('hint', hint),
    };
    this.handles = new HandleSet(place.handleLayer, { ...context, pointerOf: (event) => pointerOf(viewer, event) });
    picture.drawnOver.add(this.overlay);
    this.active = guarded(() => activate({ ...context, handles: this.handles }));
  }

  /** Says whether the tool took the event. What it throws is shown to the user. */
  send(call: (tool: ActiveTool) => unknown): boolean {
    const { active } = this;
    return Boolean(active && !this.disposed && guarded(() => call(active)) === true);
  }

  dispose(): void {
    this.handles.dispose();
    this.send((tool) => tool.dispose());
    for (const undo of this.undos) undo();
    this.say('hint', undefined);
    this.say('cursor', undefined);
    this.overlay.removeFromParent();
    this.disposed = true;
  }

  private untilGone(undo: () => void): () => void {
    const once = (): void => {
      if (this.undos.delete(once)) undo();
    };
    this.undos.add(once);
    if (this.disposed) once();
    return once;
  }

  /** It takes back only what it said itself. */
  private say(what: 'hint' | 'cursor', value: string | undefined): void {
    const shown = useTools.getState()[what];
    const isOwn = value !== undefined || shown === this.said[what];
    this.said[what] = value;
    if (isOwn && value !== shown && !this.disposed) useTools.setState({ [what]: value });
  }
}

function guarded<Result>(run: () => Result): Result | undefined {
  try {
    return run();
  } catch (thrown) {
    notify(messageOf(thrown), 'error');
    return undefined;
  }
}
