import { type Problem, WorldloomError } from 'worldloom';
import { messageOf } from '../app/notices.js';
import type { LiveProblem } from './store.js';

export function isCancelled(thrown: unknown): boolean {
  return thrown instanceof WorldloomError && thrown.code === 'CANCELLED';
}

export function problemOf(thrown: unknown): Problem {
  if (thrown instanceof WorldloomError) return thrown.toJSON();
  return { code: 'GENERATION_FAILED', message: messageOf(thrown) };
}

function stepsOf(path: string): (string | number)[] {
  return [...path.matchAll(/\[(\d+)\]|[^.[\]]+/g)].map(([step, index]) => (index ? Number(index) : step));
}

/** Takes apart a problem whose message starts with its place. One in an imported document goes to the importing node. */
export function toLiveProblem(problem: Problem, severity: LiveProblem['severity']): LiveProblem {
  const { message, node, path = '' } = problem;
  if (node === undefined) return { ...problem, severity, text: message, parameter: [] };
  const [own] = node.split('/');
  const within = path.startsWith(`nodes.${node}`) ? path.slice(`nodes.${node}`.length).replace(/^\./, '') : '';
  const place = `node "${node}"${within && `, ${within}`}: `;
  const at = message.indexOf(place);
  const said = at < 0 ? message : message.slice(at + place.length);
  const text = said.charAt(0).toUpperCase() + said.slice(1);
  if (own !== node) return { ...problem, severity, node: own, text: message.slice(Math.max(at, 0)), parameter: [] };
  return { ...problem, severity, text, parameter: stepsOf(within) };
}
