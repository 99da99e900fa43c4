import { type ErrorCode, type Problem, type ProblemDetails, WorldloomError } from '../values/problem.js';
import { formatPath, type Path } from './references.js';

export interface Place {
  /** The document's file, or the flag that set the value. */
  file?: string;
  line?: number;
  column?: number;
  /** The line as written. */
  text?: string;
}

/** Where the value at a path was written. */
export type Locator = (path: Path) => Place;

/** A message and its details, with the file, line, node and parameter put in front. */
export function placeProblem(locate: Locator, path: Path, problem: Problem): Problem {
  const { file, line, column } = locate(path);
  const node = path[0] === 'nodes' && path.length > 1 ? String(path[1]) : undefined;
  const where = file === undefined ? line && `line ${line}` : line ? `${file}:${line}:${column}` : file;
  const what =
    node === undefined ? formatPath(path) : `node "${node}"${path.length > 2 ? `, ${formatPath(path.slice(2))}` : ''}`;
  const place: ProblemDetails = { file, line, column, node, path: formatPath(path) || undefined };
  const known = Object.entries(place).filter(([, value]) => value !== undefined);
  return {
    ...problem,
    ...Object.fromEntries(known),
    message: [where, what, problem.message].filter(Boolean).join(': '),
  };
}

export function errorFrom({ code, message, ...details }: Problem, cause?: unknown): WorldloomError {
  return new WorldloomError(code as ErrorCode, message, details, cause === undefined ? undefined : { cause });
}

export function errorAt(locate: Locator, path: Path, code: ErrorCode, message: string): WorldloomError {
  return errorFrom(placeProblem(locate, path, { code, message }));
}

/** What was thrown, as an error that points at `path`, unless it already points somewhere in the document. */
export function relocate(locate: Locator, path: Path, thrown: unknown): WorldloomError {
  if (thrown instanceof WorldloomError && (thrown.details.path !== undefined || thrown.code === 'CANCELLED'))
    return thrown;
  const problem =
    thrown instanceof WorldloomError ? thrown.toJSON() : { code: 'GENERATION_FAILED', message: String(thrown) };
  return errorFrom(placeProblem(locate, path, problem), thrown);
}
