import type { KeyboardEvent, PointerEvent, ReactNode } from 'react';
import { clamp } from 'worldloom/math';
import { type Side, useLayout } from './layout.js';

const LABELS: Record<Side, string> = {
  left: 'Width of the node list',
  right: 'Width of the inspector',
  drawer: 'Height of the drawer',
};
const LEAST: Record<Side, number> = { left: 160, right: 260, drawer: 120 };
const STEP = 16;

function mostOf(side: Side): number {
  return Math.round(side === 'drawer' ? innerHeight - 200 : innerWidth * 0.4);
}

/** The edge of a panel, which the pointer or the arrow keys move. */
export function Splitter({ side }: { side: Side }): ReactNode {
  const size = useLayout(({ sizes }) => sizes[side]);
  const resize = (to: number): void => {
    useLayout.setState(({ sizes }) => ({
      sizes: { ...sizes, [side]: Math.round(clamp(to, LEAST[side], mostOf(side))) },
    }));
  };
  const follow = ({ currentTarget, pointerId, clientX, clientY }: PointerEvent<HTMLElement>): void => {
    if (!currentTarget.hasPointerCapture(pointerId) || !currentTarget.parentElement) return;
    const { left, right, bottom } = currentTarget.parentElement.getBoundingClientRect();
    resize({ left: clientX - left, right: right - clientX, drawer: bottom - clientY }[side]);
  };
  const press = (event: KeyboardEvent): void => {
    const keys = { left: ['Left', 'Right'], right: ['Right', 'Left'], drawer: ['Down', 'Up'] }[side];
    const at = keys.indexOf(event.key.replace('Arrow', ''));
    if (at < 0) return;
    event.preventDefault();
    resize(size + (at === 0 ? -STEP : STEP));
  };
  return (
    <hr
      className={`splitter ${side}`}
      tabIndex={0}
      aria-label={LABELS[side]}
      aria-orientation={side === 'drawer' ? 'horizontal' : 'vertical'}
      aria-valuenow={size}
      aria-valuemin={LEAST[side]}
      aria-valuemax={mostOf(side)}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={follow}
      onKeyDown={press}
    />
  );
}
