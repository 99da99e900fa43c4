import { type CSSProperties, type KeyboardEvent, type PointerEvent, type ReactNode, useEffect, useRef } from 'react';
import { clamp } from 'worldloom/math';
import { fractionOf, type Scale, stepped, valueAt } from './scale.js';

/** A run of values that counts as one change. */
export interface Drag<Value> {
  update(value: Value): void;
  commit(): void;
  cancel(): void;
}

interface SliderProps {
  label: string;
  /** With none it rests near zero, with a hollow thumb. */
  value: number | undefined;
  scale: Scale;
  unit?: string;
  disabled?: boolean;
  begin(): Drag<number>;
}

const STEPS: Record<string, number> = {
  ArrowRight: 1,
  ArrowUp: 1,
  ArrowLeft: -1,
  ArrowDown: -1,
  PageUp: 10,
  PageDown: -10,
};

/** One press of the pointer or of a key, however long, is one drag. Escape takes it back. */
export function Slider({ label, value: given, scale, unit = '', disabled, begin }: SliderProps): ReactNode {
  const value = given ?? clamp(0, scale.low, scale.high);
  // The scale may follow the value, so a drag keeps the one that it began with.
  const active = useRef<{ drag: Drag<number>; scale: Scale; value: number; byPointer: boolean }>(undefined);
  const shown = active.current?.scale ?? scale;
  const end = (how: 'commit' | 'cancel'): void => {
    const { drag } = active.current ?? {};
    active.current = undefined;
    drag?.[how]();
  };
  useEffect(() => () => active.current?.drag.cancel(), []);

  const move = (to: number): void => {
    if (!active.current || to === active.current.value) return;
    active.current.value = to;
    active.current.drag.update(to);
  };
  const follow = (event: PointerEvent<HTMLElement>): void => {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    if (active.current?.byPointer) move(valueAt(active.current.scale, (event.clientX - left) / width));
  };
  const grab = (event: PointerEvent<HTMLElement>): void => {
    if (disabled || event.button !== 0) return;
    // First, so that a field being typed in is done before the drag begins.
    event.currentTarget.focus();
    event.currentTarget.setPointerCapture(event.pointerId);
    end('commit');
    active.current = { drag: begin(), scale, value, byPointer: true };
    if (event.target === event.currentTarget) follow(event);
  };
  const press = (event: KeyboardEvent): void => {
    const from = active.current?.value ?? value;
    const ends: Record<string, number> = { Home: shown.low, End: shown.high };
    if (event.key === 'Escape' && active.current) end('cancel');
    else if (!disabled && (event.key in STEPS || event.key in ends)) {
      active.current ??= { drag: begin(), scale, value, byPointer: false };
      const to = ends[event.key] ?? stepped(shown, from, STEPS[event.key] * (event.shiftKey ? 10 : 1));
      move(clamp(to, Math.min(shown.low, from), Math.max(shown.high, from)));
    } else return;
    event.preventDefault();
  };
  return (
    <div
      className={given === undefined ? 'slider vacant' : 'slider'}
      role="slider"
      tabIndex={disabled ? -1 : 0}
      aria-label={label}
      aria-disabled={disabled}
      aria-valuemin={Math.min(shown.low, value)}
      aria-valuemax={Math.max(shown.high, value)}
      aria-valuenow={value}
      aria-valuetext={given === undefined ? 'not set' : `${value} ${unit}`.trim()}
      style={{ '--at': `${100 * fractionOf(shown, value)}%` } as CSSProperties}
      onPointerDown={grab}
      onPointerMove={follow}
      onPointerUp={() => end('commit')}
      onPointerCancel={() => end('cancel')}
      onKeyDown={press}
      onKeyUp={() => active.current?.byPointer || end('commit')}
      onBlur={() => end('commit')}
    >
      <span className="slider-thumb" />
    </div>
  );
}
