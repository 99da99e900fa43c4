import { Download, FolderOpen, Redo2, Save, Undo2 } from 'lucide-react';
import { registerCommand } from '../app/commands.js';
import { showDialog } from '../app/layout.js';
import { attempt, notify } from '../app/notices.js';
import { registerPanel } from '../app/panels.js';
import { ExportDialog } from '../export/export-dialog.js';
import { connect } from '../workspace/connect.js';
import { useWorkspace } from '../workspace/store.js';
import { ConflictDialog } from './conflict-dialog.js';
import { flushDraft, useDrafts } from './drafts.js';
import { DropTarget, pickFiles } from './drop/drop-target.js';
import { watchOutsideChanges } from './outside-changes.js';
import { revert, save } from './save.js';
import { SaveAsDialog } from './save-as-dialog.js';
import { SaveStatus } from './save-status.js';
import { closeDocument, discardDocument } from './session.js';
import { hasDocument } from './state.js';
import { redo, undo, useDocument } from './store.js';
import { rememberTab, reopenTab } from './tab.js';
import './document.css';

const now = useDocument.getState;

function registerCommands(): void {
  registerCommand({
    id: 'file.open',
    label: 'Open or add files…',
    keys: 'Mod+O',
    menu: 'File',
    group: 'open',
    icon: FolderOpen,
    whileTyping: true,
    run: pickFiles,
  });
  const saving = { menu: 'File', group: 'save', enabled: hasDocument, whileTyping: true } as const;
  registerCommand({
    ...saving,
    id: 'file.save',
    label: 'Save',
    keys: 'Mod+S',
    icon: Save,
    async run() {
      // A field gives up what was typed in it only as it loses the focus.
      const field = document.activeElement;
      if (field instanceof HTMLInputElement) {
        field.blur();
        field.focus();
      }
      if (!(await save())) showDialog(ConflictDialog);
    },
  });
  registerCommand({
    ...saving,
    id: 'file.saveAs',
    label: 'Save as…',
    keys: 'Mod+Shift+S',
    run: () => showDialog(SaveAsDialog),
  });
  registerCommand({
    ...saving,
    id: 'file.revert',
    label: 'Revert to saved',
    enabled: () => now().dirty && now().saved.has(now().name ?? ''),
    run: revert,
  });
  registerCommand({
    ...saving,
    group: 'export',
    id: 'file.export',
    label: 'Export…',
    keys: 'Mod+E',
    icon: Download,
    run: () => showDialog(ExportDialog),
  });
  registerCommand({
    id: 'file.close',
    label: 'Close world',
    menu: 'File',
    group: 'close',
    enabled: hasDocument,
    run: closeDocument,
  });
  registerCommand({
    id: 'file.discard',
    label: 'Delete world',
    menu: 'File',
    group: 'close',
    // A file on a disk is the user's to delete.
    enabled: () => hasDocument() && (useWorkspace.getState().kind === 'browser' || !now().saved.has(now().name ?? '')),
    async run() {
      const { name } = now();
      const restore = await discardDocument();
      notify(`Deleted ${name}.`, 'warning', { label: 'Undo', run: () => void attempt(restore) });
    },
  });
  const history = { menu: 'Edit', group: 'history' } as const;
  registerCommand({
    ...history,
    id: 'edit.undo',
    label: 'Undo',
    keys: 'Mod+Z',
    icon: Undo2,
    enabled: () => now().done.length > 0 || now().isDragging,
    run: undo,
  });
  registerCommand({
    ...history,
    id: 'edit.redo',
    label: 'Redo',
    keys: ['Mod+Shift+Z', 'Mod+Y'],
    icon: Redo2,
    enabled: () => now().undone.length > 0,
    run: redo,
  });
}

/** Connects to wherever files are kept, opens the tab's world, and adds all that concerns files to the window. */
export async function registerFiles(): Promise<void> {
  registerCommands();
  registerPanel({ id: 'save-status', label: 'Saving', place: 'status', Content: SaveStatus });
  registerPanel({ id: 'drop-target', label: 'Dropped files', place: 'window', Content: DropTarget });
  useDocument.subscribe(({ conflicts }, before) => {
    if ([...conflicts.keys()].some((path) => !before.conflicts.has(path))) showDialog(ConflictDialog);
  });
  addEventListener('pagehide', flushDraft);
  addEventListener('beforeunload', (event) => {
    const { isAtRisk, failure } = useDrafts.getState();
    if (isAtRisk && failure) event.preventDefault();
  });
  await attempt(async () => reopenTab(await connect()));
  rememberTab();
  useWorkspace.setState({ isReady: true });
  watchOutsideChanges();
}
