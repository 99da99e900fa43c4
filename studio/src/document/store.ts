// Changing the open world. Every change is a step that can be undone, whichever files it touches.

import { plainPath } from '../workspace/paths.js';
import type { Change, DataChange } from './change.js';
import { type Content, changedContent, contentOf, isSameContent, textContent } from './content.js';
import { type Files, publish, type Step, useDocument, withEntries } from './state.js';

export type { Change } from './change.js';
export { type DocumentState, fileOf, type NodeData, useDocument, type WorldData } from './state.js';

export interface Gesture {
  /** Replaces the earlier updates: the changes apply to the files as they were when the gesture began. */
  update(changes: Change | readonly Change[]): void;
  end(): void;
  cancel(): void;
}

const MOST_STEPS = 500;
const MERGE_MS = 1000;

let gesture: Gesture | undefined;

/** The new content of each file that the changes touch. */
function contentsAfter(
  changes: Change | readonly Change[],
  current: (path: string) => Content | undefined,
): Map<string, Content> {
  const { name } = useDocument.getState();
  if (name === undefined) throw new Error('No world is open.');
  const touched = new Map<string, { start?: Content; changes: DataChange[] }>();
  for (const change of [changes].flat()) {
    const path = change.file === undefined ? name : plainPath(change.file);
    if (change.op === 'write') touched.set(path, { start: contentOf(change.content, path), changes: [] });
    else if (!touched.get(path)?.changes.push(change)) touched.set(path, { start: current(path), changes: [change] });
  }
  return new Map(
    [...touched].map(([path, { start, changes }]) => [
      path,
      start && changes.length === 0 ? start : changedContent(start, changes, path),
    ]),
  );
}

function joined(last: Step | undefined, step: Step): Step | undefined {
  if (!last || step.merge === undefined || last.merge !== step.merge || step.time - last.time > MERGE_MS)
    return undefined;
  return { ...step, before: new Map([...step.before, ...last.before]), after: new Map([...last.after, ...step.after]) };
}

/** Makes a step of those of `contents` that differ from `files`. */
function record(label: string, files: Files, contents: Step['after'], merge?: string): void {
  // A copy has its text made, so whatever cannot be written fails here, and no step holds on to the one before.
  const settled = [...contents].map(([path, content]) => [path, content && { ...content }] as const);
  const after = new Map(settled.filter(([path, content]) => !isSameContent(files.get(path), content)));
  if (after.size === 0) {
    publish({ files, isDragging: false });
    return;
  }
  const before = new Map([...after.keys()].map((path) => [path, files.get(path)]));
  const step = { label, before, after, merge, time: Date.now() };
  const { done, undone } = useDocument.getState();
  const merged = undone.length === 0 ? joined(done.at(-1), step) : undefined;
  const steps = merged ? [...done.slice(0, -1), merged] : [...done.slice(1 - MOST_STEPS), step];
  publish({ files: withEntries(files, after), done: steps, undone: [], isDragging: false });
}

/** Keeps what a drag has done so far. Whatever changes the files by other means calls this first. */
export function endGesture(): void {
  gesture?.end();
}

/** Replaces whole files, as one step. Undefined lets go of a file. */
export function replaceContents(label: string, contents: Step['after'], merge?: string): void {
  endGesture();
  record(label, useDocument.getState().files, contents, merge);
}

/** Makes the changes as one step, or throws and makes none. Steps with one `merge` key that follow closely are one. */
export function applyChanges(
  label: string,
  changes: Change | readonly Change[],
  { merge }: { merge?: string } = {},
): void {
  endGesture();
  const { files } = useDocument.getState();
  record(
    label,
    files,
    contentsAfter(changes, (path) => files.get(path)),
    merge,
  );
}

/** For typing. The text need not be valid. */
export function setText(text: string, file?: string): void {
  const path = file === undefined ? useDocument.getState().name : plainPath(file);
  if (path !== undefined) replaceContents('Typing', new Map([[path, textContent(text, path)]]), `typing ${path}`);
}

/** Starts a change that follows the pointer, and is one step when it ends. Once it has ended it does nothing. */
export function beginGesture(label: string): Gesture {
  endGesture();
  const { opened } = useDocument.getState();
  /** What the files that it has touched held before. Others may be opened or saved meanwhile. */
  const originals = new Map<string, Content | undefined>();
  let contents: Files = new Map();
  const isLive = (): boolean => gesture === self && useDocument.getState().opened === opened;
  const unchanged = (): Files => {
    const { files } = useDocument.getState();
    return originals.size > 0 ? withEntries(files, originals) : files;
  };
  const self: Gesture = {
    update(changes) {
      if (!isLive()) return;
      const files = unchanged();
      contents = contentsAfter(changes, (path) => files.get(path));
      for (const path of contents.keys()) originals.set(path, files.get(path));
      publish({ files: contents.size > 0 ? withEntries(files, contents) : files, isDragging: true });
    },
    end() {
      if (!isLive()) return;
      try {
        record(label, unchanged(), contents);
        gesture = undefined;
      } finally {
        self.cancel();
      }
    },
    cancel() {
      if (!isLive()) return;
      gesture = undefined;
      publish({ files: unchanged(), isDragging: false });
    },
  };
  gesture = self;
  return self;
}

/** During a drag, it takes back that drag. */
export function undo(): void {
  const { files, done, undone, isDragging } = useDocument.getState();
  gesture?.cancel();
  const step = isDragging ? undefined : done.at(-1);
  if (step) publish({ files: withEntries(files, step.before), done: done.slice(0, -1), undone: [...undone, step] });
}

export function redo(): void {
  endGesture();
  const { files, done, undone } = useDocument.getState();
  const step = undone.at(-1);
  if (step)
    publish({
      files: withEntries(files, step.after),
      done: [...done, { ...step, merge: undefined }],
      undone: undone.slice(0, -1),
    });
}
