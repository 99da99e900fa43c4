import { nodeIn } from './written.js';
import './nodes.css';
import { Earth, Ellipsis, Eye, Flag, Plus, Search } from 'lucide-react';
import { type KeyboardEvent, type MouseEvent, type ReactNode, useMemo, useState } from 'react';
import { CommandButton } from '../app/command-button.js';
import { runCommand } from '../app/commands.js';
import { menuItems } from '../app/menu-bar.js';
import { selectNode, useSelection } from '../app/selection.js';
import { IconButton, Menu } from '../ui/index.js';
import { reveal } from '../ui/reveal.js';
import { searchIn } from '../ui/search.js';
import { NodeIcon } from './kinds.js';
import { togglePreview } from './node-actions.js';
import { type GraphNode, upstreamOf } from './node-graph.js';
import { ProblemMark } from './problem-mark.js';
import { type PlacedProblem, useProblems } from './problems.js';
import { useNodeGraph } from './use-node-graph.js';

interface RowProps {
  /** Absent for the world itself. */
  node?: GraphNode;
  isOutput?: boolean;
  isUsed?: boolean;
  problems: readonly PlacedProblem[];
}

/** The selection follows the focus. */
function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const rows = [...event.currentTarget.querySelectorAll<HTMLElement>('.node-name')];
  const at = rows.indexOf(event.target as HTMLElement);
  const to = { ArrowDown: at + 1, ArrowUp: at - 1, PageDown: at + 10, PageUp: at - 10, Home: 0, End: Infinity }[
    event.key
  ];
  if (at < 0 || to === undefined) return;
  event.preventDefault();
  event.stopPropagation();
  const row = rows[Math.max(0, Math.min(rows.length - 1, to))];
  row.focus();
  row.click();
}

function Row({ node, isOutput, isUsed = true, problems }: RowProps): ReactNode {
  const name = node?.name;
  const isSelected = useSelection((state) => state.node === name);
  const isPreviewed = useSelection(({ preview }) => name !== undefined && nodeIn(preview) === name);
  const openMenu = (event: MouseEvent<HTMLElement>): void => {
    const row = event.currentTarget.parentElement;
    event.preventDefault();
    selectNode(name);
    // Once the button is up, or its release would shut the menu again.
    const open = (): void => void setTimeout(() => row?.querySelector<HTMLElement>('[aria-haspopup]')?.click());
    if (event.buttons === 0) open();
    else addEventListener('pointerup', open, { once: true });
  };
  return (
    <li ref={isSelected ? reveal : undefined} className={`node-row ${isUsed ? '' : 'unused'}`}>
      <button
        type="button"
        className="node-name"
        aria-label={name ?? 'World settings'}
        aria-description={node?.type}
        aria-current={isSelected}
        tabIndex={isSelected ? 0 : -1}
        title={node && `${name}: ${node.type}${isUsed ? '' : '. The output does not use it.'}`}
        onClick={() => selectNode(name)}
        onDoubleClick={() => runCommand('node.rename')}
        onContextMenu={node && openMenu}
      >
        {node ? <NodeIcon node={node} /> : <Earth size={15} aria-hidden />}
        <span className="clip">{name ?? 'World settings'}</span>
        {node && !name?.startsWith(node.type) && <span className="node-type clip">{node.type}</span>}
      </button>
      <ProblemMark problems={problems} />
      {isOutput && <Flag size={13} className="output-mark" role="img" aria-label="The output" />}
      {name !== undefined && (
        <IconButton
          icon={Eye}
          size={14}
          label={`Preview ${name}`}
          pressed={isPreviewed}
          tabIndex={isSelected ? 0 : -1}
          onClick={() => togglePreview(name)}
        />
      )}
      {node && isSelected && <Menu label={`Actions for ${name}`} icon={Ellipsis} items={() => menuItems('Node')} />}
    </li>
  );
}

export function NodeList(): ReactNode {
  const graph = useNodeGraph();
  const problems = useProblems();
  const [query, setQuery] = useState('');
  const output = nodeIn(graph.output);
  const used = useMemo(() => upstreamOf(graph, output), [graph, output]);
  const all = [...graph.nodes.values()].map((node) => ({ node, label: node.name, group: node.type }));
  const found = searchIn(all, query);
  const problemsOf = (name?: string): PlacedProblem[] => problems.filter(({ node }) => node === name);
  return (
    <>
      <div className="list-head row">
        <label className="search grow">
          <Search size={14} aria-hidden />
          <input
            aria-label="Find a node"
            placeholder="Find"
            spellCheck={false}
            value={query}
            onChange={(event) => setQuery(event.target.value)}
            onKeyDown={({ key }) => {
              if (key === 'Escape') setQuery('');
              if (key === 'Enter' && found[0]) selectNode(found[0].label);
            }}
          />
        </label>
        <CommandButton id="node.add" icon={Plus}>
          Add
        </CommandButton>
      </div>
      <ul className="node-list" aria-label="Nodes" onKeyDown={moveFocus}>
        <Row problems={problemsOf()} />
        {found.map(({ node }) => (
          <Row
            key={node.name}
            node={node}
            isOutput={node.name === output}
            isUsed={used.has(node.name)}
            problems={problemsOf(node.name)}
          />
        ))}
        {found.length === 0 && <li className="hint">{query ? 'No node matches.' : 'There are no nodes yet.'}</li>}
      </ul>
    </>
  );
}
