// Where the errors and warnings of the live world belong in the document.

import { useMemo } from 'react';
import type { Path } from '../document/data.js';
import { type LiveProblem, useLive } from '../live/store.js';
import type { NodeGraph } from './node-graph.js';
import { useNodeGraph } from './use-node-graph.js';

export interface PlacedProblem {
  readonly severity: LiveProblem['severity'];
  readonly text: string;
  /** A node of this document: the importing one, for a problem inside another. */
  readonly node?: string;
  /** Its path, as `pathText` writes it. */
  readonly at: string;
}

export function pathText(path: Path): string {
  return path.map((step, at) => (typeof step === 'number' ? `[${step}]` : at > 0 ? `.${step}` : step)).join('');
}

/** The problems at a path or below it. */
export function problemsWithin(problems: readonly PlacedProblem[], path: Path): PlacedProblem[] {
  const start = pathText(path);
  return problems.filter(
    ({ at }) => start === '' || (at.startsWith(start) && /^($|[.[])/.test(at.slice(start.length))),
  );
}

export function worstOf(problems: readonly PlacedProblem[]): PlacedProblem | undefined {
  return problems.find(({ severity }) => severity === 'error') ?? problems[0];
}

function locateProblem(graph: NodeGraph, { severity, parameter, node, path = '', text }: LiveProblem): PlacedProblem {
  if (node !== undefined && graph.nodes.has(node))
    return { severity, text, node, at: pathText(['nodes', node, ...parameter]) };
  // Its file and line say nothing to one who sees it at its setting.
  const own = path === '' ? text : text.slice(Math.max(0, text.indexOf(`${path}: `)));
  return { severity, text: own, at: path };
}

export function useProblems(): readonly PlacedProblem[] {
  const problems = useLive((state) => state.problems);
  const graph = useNodeGraph();
  return useMemo(() => problems.map((problem) => locateProblem(graph, problem)), [graph, problems]);
}
