// Unsaved work is stored after every step, so a closed tab or a crash loses none of it.

import { create } from 'zustand';
import { notify } from '../app/notices.js';
import { workspace } from '../workspace/store.js';
import type { Draft, DraftFile } from '../workspace/workspace.js';
import { type Content, contentOf } from './content.js';
import { type DocumentState, unsavedPaths, useDocument } from './state.js';

interface Keeper {
  readonly id: string;
  release(): void;
  /** Whether a draft of that id may be in the store. */
  isStored: boolean;
}

/** `isAtRisk` while unsaved work is held by nothing but this page. */
export const useDrafts = create<{ isAtRisk: boolean; failure?: string }>(() => ({ isAtRisk: false }));

/** How long a page that has just been reloaded may still seem to hold its draft. */
const HANDOVER_MS = 1000;
const DRAFT_VERSION = 1;

let keeper: Keeper | undefined;
let waiting: (() => Promise<void>) | undefined;
let writing: Promise<void> | undefined;

function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

export function draftContent({ path, text, base64 = '' }: DraftFile): Content {
  return contentOf(text ?? Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)), path);
}

/**
 * Takes a draft for this tab, and gives the way to let go of it. Undefined if another tab has it.
 * The path has the server's token, so a tab of an earlier run, which can no longer save, holds nothing back.
 */
function lock(id: string, options: LockOptions): Promise<(() => void) | undefined> {
  const locks = globalThis.navigator?.locks;
  if (!locks || !globalThis.location) return Promise.resolve(() => {});
  return new Promise((resolve) => {
    const hold = (held: Lock | null): unknown =>
      held ? new Promise<void>((release) => resolve(release)) : resolve(undefined);
    locks
      .request(`worldloom-draft ${location.pathname} ${id}`, options, hold)
      .catch(() => resolve(options.signal?.aborted ? undefined : () => {}));
  });
}

function draftOf(id: string, state: DocumentState): Draft | undefined {
  const { name, files, saved, done, isNew } = state;
  // An example that has only been looked at is no loss.
  if (name === undefined || (isNew && done.length === 0 && !saved.has(name))) return undefined;
  const unsaved = unsavedPaths(state).map((path): DraftFile => {
    const { text, bytes } = files.get(path) as Content;
    const { version, content } = saved.get(path) ?? {};
    return { path, version, original: content?.text, text, base64: bytes && toBase64(bytes) };
  });
  return unsaved.length > 0 ? { version: DRAFT_VERSION, id, name, modified: Date.now(), files: unsaved } : undefined;
}

async function writeWaiting(): Promise<void> {
  for (let write = waiting; write; write = waiting) {
    waiting = undefined;
    await write().then(
      () => useDrafts.setState({ isAtRisk: waiting !== undefined, failure: undefined }),
      (error: Error) => useDrafts.setState({ failure: error.message }),
    );
  }
  writing = undefined;
}

/** One write at a time, and only the latest of those that wait. */
function keep(state: DocumentState): void {
  const owner = keeper;
  if (!owner) return;
  const draft = draftOf(owner.id, state);
  if (!draft && !owner.isStored) return;
  owner.isStored = draft !== undefined;
  waiting = () => (draft ? workspace().drafts.put(draft) : workspace().drafts.remove(owner.id));
  useDrafts.setState({ isAtRisk: draft !== undefined });
  writing ??= writeWaiting();
}

useDocument.subscribe((state, before) => {
  const isSame = state.files === before.files && state.saved === before.saved && state.name === before.name;
  if (!state.isDragging && (before.isDragging || !isSame)) keep(state);
});

export async function draftsWritten(): Promise<void> {
  await writing;
}

/** For a page that is closing, and cannot wait its turn. */
export function flushDraft(): void {
  const draft = keeper && useDrafts.getState().isAtRisk && draftOf(keeper.id, useDocument.getState());
  if (draft) workspace().drafts.putAtOnce(draft);
}

/** Stops keeping the open world's draft, and leaves it in the store. */
export async function releaseDraft(): Promise<void> {
  await writing;
  keeper?.release();
  keeper = undefined;
}

/** Takes the newest draft of a world that no other tab is working on, or else starts one. `keep` puts it to use. */
export async function claimDraft(name?: string): Promise<{ draft?: Draft; keep(): void; release(): void }> {
  const found = name === undefined ? [] : (await workspace().drafts.list()).filter((draft) => draft.name === name);
  const drafts = found.filter(({ version }) => !(version > DRAFT_VERSION));
  if (drafts.length < found.length)
    notify(`${name} has unsaved changes from a later Worldloom. They are kept: upgrade to open them.`, 'warning');
  const freshId = Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
  for (const draft of [...drafts.sort((a, b) => b.modified - a.modified), undefined]) {
    const id = draft?.id ?? freshId;
    const release =
      (await lock(id, { ifAvailable: true })) ?? (await lock(id, { signal: AbortSignal.timeout(HANDOVER_MS) }));
    if (!release) continue;
    const start = (): void => {
      keeper = { id, release, isStored: draft !== undefined };
      keep(useDocument.getState());
    };
    if (!draft && drafts.length > 0)
      notify(`${name} has unsaved changes in another tab. This one shows it as it was saved.`, 'warning');
    return { draft, keep: start, release };
  }
  throw new Error('No place could be found for unsaved work.');
}
