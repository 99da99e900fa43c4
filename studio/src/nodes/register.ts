import { BetweenHorizontalStart, Copy, Dices, Eye, Flag, PencilLine, Plus, Settings2, Trash2 } from 'lucide-react';
import { type Command, registerCommand } from '../app/commands.js';
import { setOpen } from '../app/layout.js';
import { selectNode, useSelection } from '../app/selection.js';
import { hasDocument } from '../document/state.js';
import { selectedOutlet, showAddNode, showInsertAfter } from './add-node.js';
import {
  duplicateNode,
  followSelection,
  makeOutput,
  remove,
  rerollNode,
  rerollWorld,
  togglePreview,
  useRenaming,
} from './node-actions.js';
import { followDocument, useNodeGraph } from './use-node-graph.js';

function selected(): string | undefined {
  const { node = '' } = useSelection.getState();
  return useNodeGraph.getState().nodes.has(node) ? node : undefined;
}

function registerForNode({ run, enabled, ...command }: Omit<Command, 'run'> & { run(name: string): unknown }): void {
  registerCommand({
    menu: 'Node',
    enabled: () => selected() !== undefined && (enabled?.() ?? true),
    run: () => run(selected() as string),
    ...command,
  });
}

function registerNodeCommands(): void {
  const run = (): void => showAddNode({ from: selectedOutlet() });
  registerCommand({
    id: 'node.add',
    label: 'Add a node…',
    keys: 'N',
    menu: 'Node',
    group: 'add',
    icon: Plus,
    enabled: hasDocument,
    run,
  });
  registerForNode({
    id: 'node.insert',
    label: 'Insert a node after this…',
    keys: 'Shift+N',
    group: 'add',
    icon: BetweenHorizontalStart,
    run: (node) => showInsertAfter(selectedOutlet() ?? { node }),
  });
  registerForNode({
    id: 'node.duplicate',
    label: 'Duplicate',
    keys: 'Mod+D',
    group: 'add',
    icon: Copy,
    run: duplicateNode,
  });
  registerForNode({
    id: 'node.preview',
    label: 'Preview this node',
    keys: 'Shift+P',
    group: 'show',
    icon: Eye,
    run: togglePreview,
  });
  registerForNode({
    id: 'node.output',
    label: 'Make it the output',
    group: 'show',
    icon: Flag,
    enabled: () => selected() !== useNodeGraph.getState().output,
    run: makeOutput,
  });
  registerForNode({
    id: 'node.reroll',
    label: 'Reroll this node',
    keys: 'Shift+R',
    group: 'change',
    icon: Dices,
    run: rerollNode,
  });
  registerForNode({
    id: 'node.rename',
    label: 'Rename',
    keys: 'F2',
    group: 'change',
    icon: PencilLine,
    run() {
      setOpen('right', true);
      useRenaming.setState({ isAsked: true });
    },
  });
  registerForNode({
    id: 'node.remove',
    label: 'Remove',
    keys: ['Delete', 'Backspace'],
    group: 'change',
    icon: Trash2,
    // The key is then meant for the thing, and not for all that its node placed.
    enabled: () => useSelection.getState().thing === undefined,
    run: remove,
  });
}

export function registerNodes(): void {
  followDocument();
  followSelection();
  registerNodeCommands();
  const world = { menu: 'Edit', group: 'world', enabled: hasDocument } as const;
  registerCommand({
    ...world,
    id: 'world.reroll',
    label: 'Reroll the world',
    keys: 'R',
    icon: Dices,
    run: rerollWorld,
  });
  registerCommand({
    ...world,
    id: 'world.settings',
    label: 'World settings',
    icon: Settings2,
    run() {
      selectNode(undefined);
      setOpen('right', true);
    },
  });
}
