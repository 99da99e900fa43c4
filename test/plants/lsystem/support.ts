import { drawWord, formatWord, parseGrammar, rewrite } from '../../../src/plants/index.js';

export const grown = (text, steps, seed) => formatWord(rewrite(parseGrammar(text), { steps, seed }));

export function drawn(text, options = {}) {
  const grammar = parseGrammar(text);
  return drawWord(rewrite(grammar, { steps: options.steps, seed: options.seed }), { ...grammar.settings, ...options });
}

export const triples = (column) =>
  Array.from({ length: column.length / 3 }, (_, row) => [...column.subarray(3 * row, 3 * row + 3)]);

export function errorOf(run) {
  try {
    run();
  } catch (error) {
    return error;
  }
  throw new Error('It did not fail.');
}
