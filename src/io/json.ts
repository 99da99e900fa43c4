import { parse, printParseErrorCode, visit } from 'jsonc-parser';
import { WorldloomError } from '../values/problem.js';
import { quote } from '../values/quote.js';

const FORGIVING = { allowTrailingComma: true };

/** Stops at the first fault, of which garbage has millions. */
function throwFirstFault(text: string): void {
  const onError = (code: number, offset: number, length: number, line: number, column: number): never => {
    const words = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
    const found = length > 0 ? quote(text.slice(offset, offset + length)) : 'its end';
    throw new SyntaxError(`damaged at line ${line + 1}, column ${column + 1}: ${words.toLowerCase()} at ${found}`);
  };
  visit(text, { onError }, FORGIVING);
}

/** The data of JSON, which may have comments and trailing commas, or else what is wrong with it. */
export function tryJson(written: string): { data?: unknown; fault?: string } {
  const text = written.replace(/^\ufeff/, '');
  try {
    return { data: JSON.parse(text) };
  } catch {
    // The slower parser forgives more, and knows where a fault lies.
  }
  try {
    throwFirstFault(text);
    return { data: parse(text, undefined, FORGIVING) };
  } catch (error) {
    return { fault: error instanceof SyntaxError ? error.message : 'damaged and nested too deeply to read' };
  }
}

/** As `tryJson`, but throws. `what` is the file, in words. */
export function parseJson(text: string, what: string): unknown {
  const { data, fault } = tryJson(text);
  if (fault === undefined) return data;
  throw new WorldloomError('INVALID_FILE', `Its JSON is ${fault}. Correct it there, or export the ${what} again.`);
}
