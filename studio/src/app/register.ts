import { FilePlus, Keyboard, Search } from 'lucide-react';
import { lazy } from 'react';
import { hasDocument } from '../document/state.js';
import { registerNodes } from '../nodes/register.js';
import { startBlankWorld } from '../start/start-page.js';
import { CommandSearch } from './command-search.js';
import { registerCommand } from './commands.js';
import { isShowing, setOpen, showDialog, toggleDrawer, useLayout } from './layout.js';
import { registerPanel } from './panels.js';
import { registerGestures, ShortcutHelp } from './shortcut-help.js';
import { runShortcut } from './shortcuts.js';

function registerLayout(): void {
  const shared = { menu: 'View', group: 'panels', enabled: hasDocument } as const;
  for (const [side, label, keys] of [
    ['left', 'Node list', 'Mod+B'],
    ['right', 'Inspector', 'Mod+I'],
  ] as const) {
    const checked = (): boolean => useLayout.getState().open[side];
    registerCommand({ ...shared, id: `panel.${side}`, label, keys, checked, run: () => setOpen(side, !checked()) });
  }
  for (const [id, label, keys, Content] of [
    ['graph', 'Graph', 'G', lazy(() => import('../graph/graph-view.js'))],
    ['source', 'Source', 'U', lazy(() => import('../source/source-view.js'))],
  ] as const) {
    registerPanel({ id, label, place: 'drawer', Content });
    registerCommand({
      ...shared,
      id: `panel.${id}`,
      label,
      keys,
      checked: () => isShowing(id),
      run: () => toggleDrawer(id),
    });
  }
  const isBare = (): boolean => !Object.values(useLayout.getState().open).includes(true);
  registerCommand({
    ...shared,
    id: 'panel.none',
    label: 'Only the world',
    keys: 'Mod+\\',
    checked: isBare,
    run: () => useLayout.setState({ open: { left: isBare(), right: isBare(), drawer: false } }),
  });
}

export function registerShell(): void {
  window.addEventListener('keydown', runShortcut);
  registerLayout();
  registerNodes();
  registerCommand({
    id: 'file.new',
    label: 'New blank world',
    menu: 'File',
    group: 'open',
    icon: FilePlus,
    run: startBlankWorld,
  });
  registerGestures('In the graph', [
    ['Wire two nodes', 'Drag from a dot'],
    ['Add a wired node', 'Drag a dot to nothing'],
    ['Remove a wire', 'Click it, Delete'],
  ]);
  registerCommand({
    id: 'help.search',
    label: 'Search commands and nodes',
    keys: ['Mod+K', '/'],
    menu: 'Help',
    icon: Search,
    enabled: hasDocument,
    run: () => showDialog(CommandSearch),
  });
  registerCommand({
    id: 'help.shortcuts',
    label: 'Keyboard shortcuts',
    keys: '?',
    menu: 'Help',
    icon: Keyboard,
    run: () => showDialog(ShortcutHelp),
  });
}
