/** Stable codes of errors. All but the last five mean bad input. */
export type ErrorCode =
  | 'USAGE'
  | 'SYNTAX'
  | 'UNKNOWN_KEY'
  | 'UNKNOWN_NAME'
  | 'MISSING_VALUE'
  | 'INVALID_VALUE'
  | 'WRONG_INPUT'
  | 'CYCLE'
  | 'BOUNDS_REQUIRED'
  | 'FILE_NOT_FOUND'
  | 'INVALID_FILE'
  | 'AMBIGUOUS_FILE'
  | 'UNSUPPORTED'
  | 'LIMIT_EXCEEDED'
  | 'WRITE_FAILED'
  | 'GENERATION_FAILED'
  | 'QUEUE_FAILED'
  | 'CANCELLED'
  | 'STRICT';

/** Where a problem lies, and the figures that go with it, such as `wanted` and `placed`. */
export interface ProblemDetails {
  file?: string;
  line?: number;
  column?: number;
  node?: string;
  /** The path in the document, such as `nodes.woods.assets[0].file`. */
  path?: string;
  [figure: string]: unknown;
}

/** A warning or an error as plain data. */
export interface Problem extends ProblemDetails {
  code: string;
  message: string;
}

const KEPT_AT_EACH_END = 1000;

/** A message may hold a name or a value of any length. Its start says where, and its end what to do. */
function shorten(message: string): string {
  if (message.length <= 2 * KEPT_AT_EACH_END) return message;
  return `${message.slice(0, KEPT_AT_EACH_END - 5)} ... ${message.slice(-KEPT_AT_EACH_END)}`;
}

/** The one error that Worldloom throws on purpose. Branch on `code`; the message is for people. */
export class WorldloomError extends Error {
  override readonly name = 'WorldloomError';
  readonly code: ErrorCode;
  readonly details: ProblemDetails;

  constructor(code: ErrorCode, message: string, details: ProblemDetails = {}, options?: ErrorOptions) {
    super(shorten(message), options);
    this.code = code;
    this.details = details;
  }

  toJSON(): Problem {
    return { ...this.details, code: this.code, message: this.message };
  }
}

/** The message of whatever was thrown. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** Whatever was thrown, as plain data. */
export function problemOf(thrown: unknown): Problem {
  return thrown instanceof WorldloomError ? thrown.toJSON() : { code: 'GENERATION_FAILED', message: String(thrown) };
}

export function isBadInput(code: string): boolean {
  return !['GENERATION_FAILED', 'WRITE_FAILED', 'QUEUE_FAILED', 'CANCELLED', 'STRICT'].includes(code);
}

/** Each once, though several passes over a world found it. */
export function distinctProblems(problems: readonly Problem[]): Problem[] {
  return problems.filter(({ message }, at) => problems.findIndex((other) => other.message === message) === at);
}
