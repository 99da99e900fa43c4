import type { Vec3 } from 'worldloom';
import { attempt } from '../../app/notices.js';
import { CLICK_SLACK, type ScreenPoint, type ToolContext, type ToolPointer } from '../tool.js';
import { follower, type Space, stepped } from './constraints.js';
import type { Handle, HandleDrag } from './handle.js';

export interface HandleSpace extends Space, Pick<ToolContext, 'metresPerPixel' | 'invalidate'> {
  pointerOf(event: MouseEvent): ToolPointer;
}

interface Press {
  readonly start: ScreenPoint;
  readonly follow: (at: ScreenPoint) => Vec3 | undefined;
  drag?: HandleDrag;
}

const DEFAULT_STEP = 0.5;
const ARROWS: Record<string, readonly [right: number, up: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** The button of one handle. */
export class HandleButton {
  readonly element = document.createElement('button');
  private press: Press | undefined;
  /** The click that ends a drag is none. */
  private dragged = false;
  /** What the element has, since a write costs even when it changes nothing. */
  private looks = '';
  private transform = '';
  private isHidden = false;

  constructor(
    private handle: Handle,
    private readonly space: HandleSpace,
  ) {
    const { element } = this;
    element.type = 'button';
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      run: (event: HTMLElementEventMap[Type]) => void,
    ): void => element.addEventListener(type, (event) => void attempt(() => run(event)));
    on('pointerdown', (event) => this.down(event));
    // Browsers send these once a frame.
    on('pointermove', (event) => this.move(event));
    on('pointerup', () => this.finish('end'));
    on('lostpointercapture', () => this.finish('cancel'));
    on('click', (event) => this.click(event));
    on('dblclick', () => this.handle.doubleClick?.());
    on('keydown', (event) => this.key(event));
    this.update(handle);
  }

  update(handle: Handle): void {
    const { element } = this;
    const { id, label, shape = 'dot', color = '', selected = false, drag } = handle;
    const looks = [label, shape, color, selected, !drag].join('\n');
    this.handle = handle;
    if (looks === this.looks) return;
    this.looks = looks;
    element.className = `handle ${shape}${selected ? ' selected' : ''}${drag ? ' movable' : ''}`;
    element.dataset.handle = id;
    element.title = label;
    element.setAttribute('aria-label', label);
    element.style.setProperty('--handle', color || null);
  }

  /** Puts it over its place in the picture. */
  place(): void {
    const { space, element } = this;
    const { position, constraint, shape } = this.handle;
    const at = space.toScreen(position);
    // A hidden button would lose the pointer.
    const isHidden = !at && !this.press;
    if (isHidden !== this.isHidden) element.style.visibility = isHidden ? 'hidden' : '';
    this.isHidden = isHidden;
    if (!at) return;
    const line = shape === 'arrow' && typeof constraint === 'object' && 'line' in constraint && constraint.line;
    const reach = line ? space.metresPerPixel(position) : 0;
    const tip = line && space.toScreen(position.map((value, axis) => value + reach * line[axis]) as unknown as Vec3);
    const turn = tip ? ` rotate(${Math.atan2(tip.x - at.x, at.y - tip.y).toFixed(3)}rad)` : '';
    const transform = `translate(${at.x.toFixed(1)}px, ${at.y.toFixed(1)}px)${turn}`;
    if (transform !== this.transform) element.style.transform = transform;
    this.transform = transform;
  }

  /** Says whether there was a drag to finish. */
  finish(how: 'end' | 'cancel'): boolean {
    const drag = this.press?.drag;
    this.press = undefined;
    if (!drag) return false;
    drag[how]();
    this.space.invalidate();
    return true;
  }

  private down(event: PointerEvent): void {
    this.dragged = false;
    if (event.button !== 0 || !this.handle.drag) return;
    // Or each move would come again as a mouse event.
    event.preventDefault();
    const start = this.space.pointerOf(event);
    this.element.setPointerCapture(event.pointerId);
    // Safari does not focus a button that is pressed.
    this.element.focus({ preventScroll: true });
    this.press = { start, follow: follower(this.space, this.handle, start) };
  }

  private move(event: PointerEvent): void {
    const { press } = this;
    if (!press) return;
    event.stopPropagation();
    const pointer = this.space.pointerOf(event);
    if (!press.drag && Math.hypot(pointer.x - press.start.x, pointer.y - press.start.y) <= CLICK_SLACK) return;
    this.dragged = true;
    press.drag ??= this.handle.drag?.(pointer);
    const position = press.follow(pointer);
    if (position) press.drag?.move(position, pointer);
    this.space.invalidate();
  }

  private click({ detail, shiftKey: shift, altKey: alt, ctrlKey, metaKey }: MouseEvent): void {
    const isByKey = detail === 0;
    if (isByKey || !this.dragged) this.handle.click?.({ shift, alt, ctrl: ctrlKey || metaKey });
  }

  private key(event: KeyboardEvent): void {
    const { handle, space } = this;
    if (this.press || event.ctrlKey || event.metaKey) return;
    if ((event.key === 'Delete' || event.key === 'Backspace') && handle.remove) {
      event.preventDefault();
      handle.remove();
    } else if (Object.hasOwn(ARROWS, event.key) && handle.drag) {
      event.preventDefault();
      const metres = (handle.step ?? DEFAULT_STEP) * (event.shiftKey ? 10 : 1);
      const [right, up] = ARROWS[event.key];
      const position = stepped(space, handle, right * metres, up * metres);
      const drag = handle.drag();
      drag.move(position);
      drag.end();
      space.invalidate();
    }
  }
}
