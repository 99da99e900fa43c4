// Cuts a grammar's text into statements: comments go, wrapped rules are joined, and rules that share a line part.

import { ONE_TO_A_LINE } from './modules.js';
import type { Span } from './span.js';

export type Statement =
  | { kind: 'rule'; whole: Span; head: Span; body: Span }
  | { kind: 'keyword'; word: string; whole: Span; value: Span }
  | { kind: 'modules'; whole: Span };

const ARROW = /-{0,3}→|-{1,3}>|={1,2}>|::=/g;
const LABEL = /^(?:(?:p_?\d+|rule ?\d*|rules|production(?:s| rules)?)\s*:(?!:)|\d+[.)] (?=.*[→>=]))/i;
const DIRECTIVE = /^#(define|ignore|consider|include)\b *:?/i;
const KEYWORD = /^(\p{L}[\p{L}\d_ ]{0,30}?) *[:=]/u;

/** From a line's start, each setting that only spaces part from the next, as in `n=5 δ=90`. */
const BEFORE_SETTING = /(\p{L}+ *[:=] *[\d.]+°?) ( *)(?=\p{L}+ *[:=])/guy;

const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

/** Where a rule's arrow starts and ends. A minus that is the rule's own symbol is no part of it. */
function findArrow(text: string): readonly [from: number, to: number] | undefined {
  for (const { 0: arrow, index } of text.matchAll(ARROW)) {
    const before = text.slice(0, index).trimEnd();
    const needsSymbol = arrow[0] === '-' && (before === '' || before.endsWith('<'));
    if (!needsSymbol) return [index, index + arrow.length];
    if (arrow !== '->') return [index + 1, index + arrow.length];
  }
  return undefined;
}

/** Where the last word of prose starts, or -1: three letters or more that are no moves, and that no rule is about. */
function lastProse(text: string, ruleWords: ReadonlySet<string>): number {
  const words = [...text.replace(/\([^()]*\)/g, blank).matchAll(/[A-Za-z][a-z]{2,}/g)];
  const isProse = (word: string): boolean =>
    !/^.f+$/.test(word) && !ruleWords.has(word) && !ruleWords.has(word.slice(1));
  return words.findLast(([word]) => isProse(word))?.index ?? -1;
}

/** `//` is also two rolls. Among modules it starts a comment only if prose follows. */
function withoutSlashComment(span: Span, ruleWords: ReadonlySet<string>): Span {
  const { text } = span;
  if (/^ *\/\/(?! *[[&^+\\(])/.test(text)) return span.slice(0, 0);
  const hasModules = findArrow(text) !== undefined || !/^ *#|=|: *[\d.]/.test(text);
  const starts = [...text.matchAll(/(?<= )\/\/(?![/(])/g)].map(({ index }) => index);
  const prose = lastProse(text, ruleWords);
  return span.slice(0, hasModules ? starts.findLast((start) => start < prose) : starts[0]);
}

/** The lines, with their block comments and `#` comments blanked. */
function linesOf(source: Span): Span[] {
  const { text } = source;
  let plain = '';
  for (let at = 0; at < text.length; ) {
    const starts = /\/\*|(?<=^|\s)#(?!\(|define|ignore|consider|include)/gi;
    starts.lastIndex = at;
    const from = starts.exec(text)?.index ?? text.length;
    const end = text[from] === '#' ? '\n' : '*/';
    const found = text.indexOf(end, from + end.length);
    if (found < 0 && text[from] === '/') source.fail('this comment is never closed. Add a "*/".', from);
    const to = found < 0 ? text.length : found + end.length;
    if (/^#(ign|defin)\w*[: ]/i.test(text.slice(from, to))) {
      source.fail('this looks like a misspelt #define or #ignore. For a comment, put a space after the "#".', from);
    }
    plain += text.slice(at, from) + blank(text.slice(from, to));
    at = to;
  }
  let start = 0;
  return plain.split('\n').map((line) => {
    const span = source.slice(start).withText(line);
    start += line.length + 1;
    return span;
  });
}

function classify(piece: Span, keywords: ReadonlySet<string>): Statement | undefined {
  let whole = piece.slice(LABEL.exec(piece.text)?.[0].length ?? 0).trim();
  if (whole.text[0] === '(' && whole.closing(0) === whole.text.length - 1) whole = whole.slice(1, -1).trim();
  if (whole.text === '' || /^endlsystem$/i.test(whole.text)) return undefined;
  const rule = (from: number, to: number): Statement => ({
    kind: 'rule',
    whole,
    head: whole.slice(0, from).trim(),
    body: whole.slice(to),
  });
  const arrow = findArrow(whole.text);
  if (arrow && /^(axiom|ω) *[:=]/i.test(whole.text))
    whole.fail(`the axiom runs into a rule. ${ONE_TO_A_LINE}`, arrow[0]);
  if (arrow) return rule(...arrow);
  const [lead, written] = KEYWORD.exec(whole.text) ?? /^(axiom) +/i.exec(whole.text) ?? [];
  if (!lead || !written) {
    // The last, since a condition may have one too.
    const equals = whole.findLast('=');
    return equals > 0 ? rule(equals, equals + 1) : { kind: 'modules', whole };
  }
  const [word, value] = [written.toLowerCase(), whole.slice(lead.length).trim()];
  // "F = FF" is a rule, and so is "N = F+N", but "r = 0.9" was meant as a constant.
  const isNumber = /^[-\d. ]+°?$/.test(value.text);
  const isRule = written.length === 1 && lead.endsWith('=') && !isNumber && !keywords.has(written);
  if (isRule) return rule(lead.length - 1, lead.length);
  if (keywords.has(word)) return { kind: 'keyword', word, whole, value };
  const known = 'The settings are axiom, steps, angle, length and width';
  const constant = isNumber && !written.includes(' ') ? `#define ${written} ${value.text}` : '#define r 0.9';
  return whole.fail(`"${written}" is no setting. ${known}; a constant is "${constant}"; a rule needs "->".`);
}

/** `keywords` are the lower-case words that may stand before a colon or an equals sign. */
export function readStatements(source: Span, keywords: ReadonlySet<string>): Statement[] {
  const statements: Statement[] = [];
  const lines = linesOf(source);
  const ruleWords = new Set(
    lines.flatMap(({ text }) => text.slice(0, findArrow(text)?.[0] ?? 0).match(/[a-z]+/gi) ?? []),
  );
  for (const untrimmed of lines) {
    const line = withoutSlashComment(untrimmed, ruleWords).trim();
    const [lead, directive] = DIRECTIVE.exec(line.text) ?? [];
    if (lead && directive) {
      statements.push({ kind: 'keyword', word: directive.toLowerCase(), whole: line, value: line.slice(lead.length) });
      continue;
    }
    if (/^(variables|constants|alphabet) *:/i.test(line.text)) continue;
    const comma = line.text.replace(/\([^()]*\)/g, blank).search(/[:=] *\d+,\d+ *°?($|[,;])/);
    if (comma >= 0) line.fail('write a decimal with a point, not a comma.', line.text.indexOf(',', comma));
    for (const piece of line.withText(line.text.replace(BEFORE_SETTING, '$1,$2')).split(',;')) {
      const statement = classify(piece, keywords);
      const last = statements.at(-1);
      if (statement?.kind === 'modules' && last?.kind === 'rule') {
        if (untrimmed.text[0] !== ' ' && lastProse(piece.text, ruleWords) >= 0) {
          piece.fail(
            'this has no arrow. Start it with "#" if it is a comment, or indent it to carry on the rule above.',
          );
        }
        statements[statements.length - 1] = { ...last, body: last.body.through(statement.whole) };
      } else if (statement) statements.push(statement);
    }
  }
  return statements;
}
