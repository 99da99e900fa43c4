// The cards that React Flow is given, and the part of them that is in view.

import { type OnNodesChange, useNodesState, useReactFlow } from '@xyflow/react';
import { type RefObject, useEffect, useMemo, useRef, useState } from 'react';
import { clamp } from 'worldloom/math';
import { useSelection } from '../app/selection.js';
import { useNodeGraph } from '../nodes/use-node-graph.js';
import { arrange, CARD, heightOf, idOf, shapeOf } from './arrange.js';
import type { Card } from './node-card.js';

export const FIT = { maxZoom: 1, padding: 0.06 };
/** Names can still be read at this. */
const READABLE_ZOOM = 0.8;
const MARGIN = 24;

interface Cards {
  /** As they are now, perhaps dragged. */
  cards: Card[];
  arranged: Card[];
  onChange: OnNodesChange<Card>;
  tidy(): void;
}

function arrangedCards(): Card[] {
  const graph = useNodeGraph.getState();
  const places = arrange(graph);
  return [...graph.nodes.values()].map((node) => {
    const { name } = node;
    const size = { width: CARD.width, height: heightOf(node) };
    const position = places.get(name) ?? { x: 0, y: 0 };
    return { id: idOf(name), type: 'card', data: { name }, ariaLabel: name, position, ...size, measured: size };
  });
}

export function useCards(): Cards {
  const shape = shapeOf(useNodeGraph());
  const selected = useSelection((state) => state.node);
  const [basis, setBasis] = useState(() => ({ shape, arranged: arrangedCards() }));
  const [moved, setMoved, onChange] = useNodesState(basis.arranged);
  const tidy = (): void => {
    const arranged = arrangedCards();
    setBasis({ shape, arranged });
    setMoved(arranged);
  };
  if (basis.shape !== shape) tidy();
  const cards = useMemo(
    () => moved.map((card) => ({ ...card, selected: card.data.name === selected })),
    [moved, selected],
  );
  return { cards, arranged: basis.arranged, onChange, tidy };
}

/** Shows a new arrangement whole if it can be read so. Otherwise it keeps the selected card in view, or at first the output. */
export function useFraming(frame: RefObject<HTMLElement | null>, arranged: Card[]): void {
  const flow = useReactFlow<Card>();
  const selected = useSelection((state) => state.node);
  const framed = useRef<Card[]>(undefined);
  useEffect(() => {
    if (!flow.viewportInitialized || !frame.current || arranged.length === 0) return;
    const { width, height } = frame.current.getBoundingClientRect();
    const [isFirst, isNew] = [framed.current === undefined, framed.current !== arranged];
    framed.current = arranged;
    const centre = (x: number, y: number, zoom: number): void =>
      void flow.setViewport({ x: width / 2 - x * zoom, y: height / 2 - y * zoom, zoom });

    const [left, top] = (['x', 'y'] as const).map((axis) => Math.min(...arranged.map((card) => card.position[axis])));
    const right = Math.max(...arranged.map(({ position }) => position.x + CARD.width));
    const bottom = Math.max(...arranged.map(({ position, height = 0 }) => position.y + height));
    const fitting = Math.min(1, (width - 2 * MARGIN) / (right - left), (height - MARGIN) / (bottom - top));
    if (isNew && fitting >= READABLE_ZOOM) return centre((left + right) / 2, (top + bottom) / 2, fitting);

    const name = selected ?? (isFirst ? useNodeGraph.getState().output : undefined);
    const card = (isNew ? arranged : flow.getNodes()).find(({ data }) => data.name === name);
    if (!card) return;
    const view = flow.getViewport();
    const [x, y] = [card.position.x + CARD.width / 2, card.position.y + CARD.head / 2];
    const [across, down] = [view.x + x * view.zoom, view.y + y * view.zoom];
    if (!isFirst && across > 0 && across < width && down > 0 && down < height) return;
    const zoom = isFirst ? READABLE_ZOOM : view.zoom;
    const reach = Math.min((width / 2 - MARGIN) / zoom, (right - left) / 2);
    centre(clamp(x, left + reach, right - reach), y, zoom);
  }, [flow, frame, arranged, selected]);
}
