import { CircleCheck, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CheckResult } from 'worldloom/check';
import { selectNode } from '../app/selection.js';
import { toLiveProblem } from '../live/problems.js';
import { type LiveProblem, useLive } from '../live/store.js';
import { Button } from '../ui/index.js';
import { visitPlace } from '../viewport/visit-place.js';
import { runCheck, stopCheck, useCheck, visitFault } from './check-store.js';
import { formatCount } from './format.js';
import './diagnostics.css';

function countOf({ faultCounts, unmet }: CheckResult): number {
  return Object.values(faultCounts).reduce((sum, count) => sum + count, unmet.length);
}

/** As in "On road". */
function inWords(code: string): string {
  return code.charAt(0) + code.slice(1).toLowerCase().replaceAll('_', ' ');
}

interface RowProps {
  kind: 'error' | 'warning';
  title: string;
  node?: string;
  text: string;
  isCurrent?: boolean;
  onClick?(): void;
}

function Row({ kind, title, node, text, isCurrent, onClick }: RowProps): ReactNode {
  const cells = (
    <>
      <span className={`clip ${kind}`}>{title}</span>
      <span className="clip">{node}</span>
      <span>{text}</span>
    </>
  );
  return (
    <li>
      {onClick ? (
        <button type="button" className="fault" aria-current={isCurrent} onClick={onClick}>
          {cells}
        </button>
      ) : (
        <div className="fault">{cells}</div>
      )}
    </li>
  );
}

function ProblemRow({ problem: { severity, node, text } }: { problem: LiveProblem }): ReactNode {
  const onClick = node === undefined ? undefined : (): void => selectNode(node);
  return <Row kind={severity} title={inWords(severity.toUpperCase())} node={node} text={text} onClick={onClick} />;
}

function Summary(): ReactNode {
  const { running, result, world, error } = useCheck();
  const live = useLive((state) => state.world);
  if (running) return <progress aria-label="Checking" value={running.progress} />;
  if (error) return <span className="error">{error}</span>;
  if (!result)
    return <span className="hint">Finds what floats, is buried, overlaps, stands in water or cannot be reached.</span>;
  const count = countOf(result);
  const unlisted = count - result.unmet.length - result.faults.length;
  const [minX, minZ, maxX, maxZ] = result.bounds;
  return (
    <>
      {count === 0 && <CircleCheck size={15} color="var(--success)" aria-hidden />}
      <output>
        {count === 0 ? 'No faults' : formatCount(count, 'fault')}
        {!world?.bounds && ` from ${minX}, ${minZ} to ${maxX}, ${maxZ}`}.
        {unlisted > 0 && ` The ${formatCount(unlisted)} least are not listed.`}
      </output>
      {world !== live && <span className="warning">The world has changed since.</span>}
    </>
  );
}

export function CheckPanel(): ReactNode {
  const { running, result, world, visited } = useCheck();
  const problems = useLive((live) => live.problems);
  const live = useLive((state) => state.world);
  const found = (world === live ? (result?.warnings ?? []) : [])
    .filter(({ message }) => !problems.some((known) => known.message === message))
    .map((warning) => toLiveProblem(warning, 'warning'));
  return (
    <div className="diagnostics">
      <div className="row diagnostics-head">
        <Button icon={ShieldCheck} disabled={!live} onClick={running ? stopCheck : runCheck}>
          {running ? 'Stop' : result ? 'Check again' : 'Check the world'}
        </Button>
        <Summary />
      </div>
      <ul className="diagnostics-body" aria-label="Faults and warnings">
        {result?.unmet.map(({ code, message, node, unreached: [first] = [] }) => (
          <Row
            key={message}
            kind="error"
            title={inWords(code)}
            node={node}
            text={message}
            onClick={first && (() => visitPlace(first.at))}
          />
        ))}
        {result?.faults.map((fault) => (
          <Row
            key={`${fault.message} ${fault.at}`}
            kind="error"
            title={inWords(fault.code)}
            node={fault.node}
            text={fault.message}
            isCurrent={fault === visited}
            onClick={() => visitFault(fault)}
          />
        ))}
        {[...problems, ...found].map((problem) => (
          <ProblemRow key={problem.message} problem={problem} />
        ))}
      </ul>
    </div>
  );
}

export function CheckBadge(): ReactNode {
  const faults = useCheck(({ result }) => (result ? countOf(result) : 0));
  const problems = useLive((live) => live.problems);
  const isBad = faults > 0 || problems.some(({ severity }) => severity === 'error');
  const count = faults + problems.length;
  return count > 0 && <span className={isBad ? 'badge error' : 'badge warning'}>{formatCount(count)}</span>;
}
