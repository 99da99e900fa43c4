import { Handle, type Node, type NodeProps, Position, useUpdateNodeInternals } from '@xyflow/react';
import { Eye, Flag } from 'lucide-react';
import { type CSSProperties, type ReactNode, useEffect } from 'react';
import { create } from 'zustand';
import { useSelection } from '../app/selection.js';
import { colorOf, NodeIcon } from '../nodes/kinds.js';
import { fits, type Input, type Outlet, outletNamed, textOf } from '../nodes/node-graph.js';
import { ProblemMark } from '../nodes/problem-mark.js';
import { useProblems, worstOf } from '../nodes/problems.js';
import { useNodeGraph } from '../nodes/use-node-graph.js';
import { nodeIn } from '../nodes/written.js';
import { CARD, heightOf, inputId, outletId, socketRows } from './arrange.js';

export type Card = Node<{ name: string }, 'card'>;

/** While a wire is drawn, the nodes that it could end at. */
export const useWiring = create<{ fitting?: ReadonlySet<string> }>(() => ({}));

/** Row 0 is the card's head. */
function socketStyle(kind: string | undefined, row: number): CSSProperties {
  return { color: colorOf(kind), top: row === 0 ? CARD.head / 2 : CARD.head + CARD.row * (row - 0.5) };
}

export function NodeCard({ id, data: { name } }: NodeProps<Card>): ReactNode {
  const graph = useNodeGraph();
  const problems = useProblems().filter(({ node }) => node === name);
  const isPreviewed = useSelection(({ preview }) => nodeIn(preview) === name);
  const isUnfit = useWiring(({ fitting }) => fitting !== undefined && !fitting.has(name));
  const node = graph.nodes.get(name);
  const rows = node ? socketRows(node) : [];
  const ids = rows.map((input) => (typeof input === 'object' ? inputId(input) : input));
  const measure = useUpdateNodeInternals();
  const sockets = [...ids, ...(node?.outlets.map(outletId) ?? [])].join();
  useEffect(() => void (sockets && measure(id)), [sockets, measure, id]);
  if (!node) return undefined;

  const kindAt = ({ source, accepts }: Input): string | undefined => {
    const outlet = source && outletNamed(graph, textOf(source));
    return outlet && fits(outlet, accepts) ? outlet.kind : accepts[0];
  };
  const inlet = (input: (typeof rows)[number], row: number): ReactNode => {
    const known = typeof input === 'object' ? input : undefined;
    return (
      input && (
        <Handle
          key={ids[row]}
          id={ids[row]}
          type="target"
          position={Position.Left}
          className={known?.source ? undefined : 'free'}
          title={known ? `${known.label}: ${known.accepts.join(' or ')}` : 'Another input'}
          style={socketStyle(known && kindAt(known), row)}
        />
      )
    );
  };
  const outlet = (each: Outlet, row: number): ReactNode => (
    <Handle
      key={outletId(each)}
      id={outletId(each)}
      type="source"
      position={Position.Right}
      title={`${textOf(each)}: ${each.kind ?? 'any kind'}`}
      style={socketStyle(each.kind, row)}
    />
  );
  const state = `${isUnfit ? 'unfit' : ''} has-${worstOf(problems)?.severity ?? 'nothing'}`;
  return (
    <div className={`card ${state}`} style={{ width: CARD.width, height: heightOf(node) }}>
      <div className="card-head" style={{ height: CARD.head }}>
        <NodeIcon node={node} />
        <span className="grow">
          <strong className="clip">{name}</strong>
          <span className="clip">{node.type}</span>
        </span>
        <ProblemMark problems={problems} />
        {isPreviewed && <Eye size={13} role="img" aria-label="Previewed" />}
        {nodeIn(graph.output) === name && <Flag size={13} role="img" aria-label="The output" />}
      </div>
      <div className="card-rows" style={{ lineHeight: `${CARD.row}px` }}>
        <ul>
          {rows.slice(1).map((input, at) => (
            <li key={ids[at + 1]} className="clip">
              {typeof input === 'object' ? input.label.toLowerCase() : '…'}
            </li>
          ))}
        </ul>
        <ul>
          {node.outlets.slice(1).map(({ port }) => (
            <li key={port} className="clip">
              {port}
            </li>
          ))}
        </ul>
      </div>
      {rows.map(inlet)}
      {node.outlets.map(outlet)}
    </div>
  );
}
