import { type ErrorCode, type Problem, type ProblemDetails, problemOf, WorldloomError } from '../values/problem.js';
import { formatPath, type Path } from './references.js';

export const SIZE_ADVICE = 'Move bulk data into files that the document names.';

export interface Place {
  /** The document's file, or the flag that set the value. */
  file?: string;
  line?: number;
  column?: number;
  /** The line as written. */
  text?: string;
  /** Sentences that say how the value got from there to where it is used. */
  notes?: readonly string[];
  /** The `namePrefix` of the document whose nodes a name written there means. */
  scope?: string;
  /** What a file named there is relative to. */
  base?: string;
  /** Its path as it was written, if it is not a node's own, as for an asset. */
  path?: Path;
}

/** Where the value at a path was written, or with `key` its key, which is elsewhere if the value is a parameter's. */
export type Locator = (path: Path, what?: 'key') => Place;

export function formatPlace({ file, line, column }: Place): string | undefined {
  if (!line) return file;
  return file === undefined ? `line ${line}` : `${file}:${line}:${column}`;
}

/** Adds a sentence to what is said of each place. */
export function noting(locate: Locator, note: () => string): Locator {
  return (path, what) => {
    const place = locate(path, what);
    return { ...place, notes: [...(place.notes ?? []), note()] };
  };
}

/** Takes the paths of a document for a value that stands at `origin`, and whose own paths start there. */
export function standingAt(origin: Path, locate: Locator): Locator {
  return (path, what) => locate(path.slice(origin.length), what);
}

export function isWithin(path: Path, prefix: Path): boolean {
  return prefix.every((step, index) => step === path[index]);
}

/** A message and its details, with the file, line, node and parameter put in front. */
export function placeProblem(locate: Locator, at: Path, problem: Problem): Problem {
  const { file, line, column, notes = [], path = at } = locate(at);
  const node = path[0] === 'nodes' && path.length > 1 ? String(path[1]) : undefined;
  const where = formatPlace({ file, line, column });
  const what =
    node === undefined ? formatPath(path) : `node "${node}"${path.length > 2 ? `, ${formatPath(path.slice(2))}` : ''}`;
  const place: ProblemDetails = { file, line, column, node, path: formatPath(path) || undefined };
  const known = Object.entries(place).filter(([, value]) => value !== undefined);
  return {
    ...problem,
    ...Object.fromEntries(known),
    message: [where, what, [problem.message, ...new Set(notes)].join(' ')].filter(Boolean).join(': '),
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
  return errorFrom(placeProblem(locate, path, problemOf(thrown)), thrown);
}
