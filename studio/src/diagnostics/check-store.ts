import type { Box, World } from 'worldloom';
import type { CheckResult, Fault } from 'worldloom/check';
import { padBox } from 'worldloom/values';
import { create } from 'zustand';
import { useSelection } from '../app/selection.js';
import { livePool } from '../live/pool.js';
import { isCancelled, problemOf } from '../live/problems.js';
import { useLive } from '../live/store.js';
import { nodeIn } from '../nodes/written.js';
import { useViewer } from '../viewport/viewer.js';
import { visitPlace } from '../viewport/visit-place.js';

export interface CheckState {
  readonly running?: { readonly progress: number; readonly controller: AbortController };
  readonly result?: CheckResult;
  /** The version that the result is about. */
  readonly world?: World;
  readonly error?: string;
  readonly visited?: Fault;
}

/** Metres around the camera's target that are checked in an endless world. */
const ENDLESS_REACH = 256;

export const useCheck = create<CheckState>(() => ({}));

function windowFor(world: World): Box | undefined {
  if (world.bounds) return undefined;
  const { x = 0, z = 0 } = useViewer.getState().shown?.rig.destination.target ?? {};
  const { output } = world;
  const reach = output.kind === 'volume' ? Math.min(2 * output.tileSize, ENDLESS_REACH) : ENDLESS_REACH;
  return padBox([Math.round(x), Math.round(z), Math.round(x), Math.round(z)], reach);
}

export function stopCheck(): void {
  useCheck.getState().running?.controller.abort();
  useCheck.setState({ running: undefined });
}

/** Checks the world that is in the picture. */
export async function runCheck(): Promise<void> {
  const { world } = useLive.getState();
  if (!world) return;
  stopCheck();
  const controller = new AbortController();
  const { signal } = controller;
  useCheck.setState({ running: { progress: 0, controller }, error: undefined });
  try {
    const { checkWorld } = await import('worldloom/check');
    const result = await checkWorld(world, {
      workers: livePool(),
      window: windowFor(world),
      signal,
      onProgress: ({ stage, fraction }) => {
        if (stage === 'tiles' && !signal.aborted) useCheck.setState({ running: { progress: fraction, controller } });
      },
    });
    if (!signal.aborted) useCheck.setState({ result, world }, true);
  } catch (thrown) {
    if (!signal.aborted && !isCancelled(thrown)) useCheck.setState({ error: problemOf(thrown).message }, true);
  }
}

/** Flies to a fault and selects the node that made it. */
export function visitFault(fault: Fault): void {
  const isPlaced = useViewer.getState().shown?.picture.view.thing(fault.id) !== undefined;
  useCheck.setState({ visited: fault });
  useSelection.setState({ node: nodeIn(fault.node), thing: isPlaced ? fault.id : undefined });
  visitPlace(fault.at);
}
