import { isShowing, useLayout } from '../app/layout.js';
import type { Companion } from '../tools/tool.js';
import { useCheck, visitFault } from './check-store.js';

/** Each is a button, and a page with thousands would crawl. */
const MOST_MARKED = 200;

/** Rings each fault in the picture, while their list is open. */
export const faultMarks: Companion = ({ handles }) => {
  const mark = (): void => {
    const { result, visited } = useCheck.getState();
    const faults = isShowing('check') ? (result?.faults ?? []) : [];
    handles.set(
      faults
        .filter((fault, at) => at < MOST_MARKED || fault === visited)
        .map((fault, at) => ({
          id: `fault ${at}`,
          label: fault.message,
          position: fault.at,
          shape: 'ring',
          color: '#ff5a45',
          selected: fault === visited,
          click: () => visitFault(fault),
        })),
    );
  };
  const stops = [useCheck.subscribe(mark), useLayout.subscribe(mark)];
  mark();
  return {
    dispose(): void {
      for (const stop of stops) stop();
    },
  };
};
