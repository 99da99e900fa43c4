// The edits as a list: a row for each thing, and one for each run of digs and fills.

import { LocateFixed, TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { inWorkers, type Problem } from 'worldloom';
import { attempt } from '../../app/notices.js';
import { recordOf } from '../../document/data.js';
import { applyChanges, type WorldData } from '../../document/store.js';
import {
  openEditFiles,
  removalOf,
  unreadEditFiles,
  type Verb,
  type WrittenEdit,
  writtenEdits,
} from '../../document/written-edits.js';
import { livePool } from '../../live/pool.js';
import { useLive } from '../../live/store.js';
import { useShown } from '../../nodes/use-node-graph.js';
import { Button, IconButton } from '../../ui/index.js';
import { visitPlace } from '../../viewport/visit-place.js';
import { placeOf } from './edit-list.js';
import '../placing/panels.css';

const DONE: Record<Verb, string> = {
  add: 'added',
  delete: 'deleted',
  move: 'moved',
  pin: 'pinned',
  set: 'labelled',
  swap: 'swapped',
  dig: 'dug',
  fill: 'filled',
};
const PAGE = 100;

/** Newest first. */
function rowsOf(data: WorldData): WrittenEdit[][] {
  const rows = new Map<string | number, WrittenEdit[]>();
  const edits = writtenEdits(data);
  let run = 0;
  for (const [at, edit] of edits.entries()) {
    if (edit.verb !== edits[at - 1]?.verb || edit.file !== edits[at - 1].file) run = at;
    if (!rows.get(edit.id || run)?.push(edit)) rows.set(edit.id || run, [edit]);
  }
  return [...rows.values()].reverse();
}

function useLostEdits(): readonly Problem[] {
  const world = useLive((live) => (live.stage === 'ready' ? live.world : undefined));
  const [lost, setLost] = useState<readonly Problem[]>([]);
  useEffect(() => {
    let isCurrent = true;
    // A world that cannot be generated says so among its problems.
    if (world)
      inWorkers(world, livePool())
        .lostEdits()
        .then(
          (found) => isCurrent && setLost(found),
          () => {},
        );
    return () => {
      isCurrent = false;
    };
  }, [world]);
  return lost;
}

function Row({ edits, data, lost }: { edits: WrittenEdit[]; data: WorldData; lost: readonly Problem[] }): ReactNode {
  const [{ id, verb }, last] = [edits[0], edits[edits.length - 1]];
  const what = id.replace(/\/0,0\/0$/, '') || `${edits.length} ${edits.length > 1 ? 'shapes' : 'shape'}`;
  const place = placeOf(last);
  const role = last.entries.role ?? recordOf(last.entries.was).role;
  const warning = lost.find((problem) => id && [id, what].includes(String(problem.id)));
  const files = [...new Set(edits.flatMap(({ file }) => file ?? []))];
  const action = id && verb !== 'add' && !warning ? 'Restore' : 'Remove';
  return (
    <li>
      <span className="edit-verbs">{[...new Set(edits.map((edit) => DONE[edit.verb]))].join(', ')}</span>
      <span className="grow">
        {typeof role === 'string' && `${role} `}
        <code>{what}</code>
        {files.length > 0 && <span className="hint"> in {files.join(', ')}</span>}
        {warning && (
          <span className="warning row">
            <TriangleAlert size={13} aria-hidden />
            Not applied: {warning.message.split('not applied: ').at(-1)}
          </span>
        )}
      </span>
      {place && <IconButton icon={LocateFixed} label={`Go to ${what}`} onClick={() => visitPlace(place)} />}
      <Button
        aria-label={`${action} ${what}`}
        onClick={() => attempt(() => applyChanges(`${action} ${what}`, removalOf(data, edits)))}
      >
        {action}
      </Button>
    </li>
  );
}

export function EditsPanel(): ReactNode {
  // It follows the files too, which hold edits of their own.
  const { data } = useShown();
  useEffect(() => void (data.edits && openEditFiles()), [data.edits]);
  const lost = useLostEdits();
  const [count, setCount] = useState(PAGE);
  const rows = rowsOf(data);
  const files = unreadEditFiles(data);
  if (rows.length + files.length === 0)
    return <p className="empty">What you move, pin, delete or dig by hand is listed here, and can be restored.</p>;
  return (
    <ul className="edit-list" aria-label="Edits made by hand">
      {rows.slice(0, count).map((edits) => (
        <Row
          key={edits[0].id || `${edits[0].file} ${edits[0].list} ${edits[0].index}`}
          edits={edits}
          data={data}
          lost={lost}
        />
      ))}
      {rows.length > count && (
        <li>
          <Button onClick={() => setCount(count + PAGE)}>Show earlier edits</Button>
        </li>
      )}
      {files.length > 0 && <li className="hint">The edits in {files.join(', ')} apply too, but are not listed.</li>}
    </ul>
  );
}

export function EditCount(): ReactNode {
  const count = rowsOf(useShown().data).length;
  return count > 0 && <span className="badge">{count}</span>;
}
