import { FileText } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { attempt } from '../app/notices.js';
import { type ListedWorld, listWorlds, openDocument } from '../document/session.js';
import { Button } from '../ui/index.js';
import { useWorkspace } from '../workspace/store.js';

const FIRST_SHOWN = 8;
const SECONDS = [
  ['year', 31_557_600],
  ['month', 2_629_800],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

function ago(time: number): string {
  const seconds = (Date.now() - time) / 1000;
  const [unit, length] = SECONDS.find(([, each]) => seconds >= each) ?? [];
  if (!unit || !length) return 'just now';
  return new Intl.RelativeTimeFormat('en', { numeric: 'auto' }).format(-Math.floor(seconds / length), unit);
}

/** The worlds of the workspace: unsaved ones first, and then the latest. */
export function RecentWorlds(): ReactNode {
  const place = useWorkspace((state) => state.place);
  const [worlds, setWorlds] = useState<readonly ListedWorld[]>([]);
  const [showsAll, showAll] = useState(false);
  useEffect(() => void attempt(async () => setWorlds(await listWorlds())), []);
  if (worlds.length === 0) return undefined;
  const sorted = worlds.toSorted((a, b) => Number(b.unsaved) - Number(a.unsaved) || b.modified - a.modified);
  return (
    <section aria-label="Your worlds">
      <h2>
        Your worlds <span className="hint">in {place}</span>
      </h2>
      <ul className="recent-worlds">
        {sorted.slice(0, showsAll ? undefined : FIRST_SHOWN).map(({ name, modified, unsaved }) => (
          <li key={name}>
            <button type="button" title={name} onClick={() => attempt(() => openDocument(name))}>
              <FileText size={18} aria-hidden />
              <span className="grow">
                <strong className="clip">{name}</strong>
                <span className="hint">{ago(modified)}</span>
              </span>
              {unsaved && <span className="badge warning">Unsaved</span>}
            </button>
          </li>
        ))}
      </ul>
      {!showsAll && worlds.length > FIRST_SHOWN && (
        <Button onClick={() => showAll(true)}>Show all {worlds.length}</Button>
      )}
    </section>
  );
}
