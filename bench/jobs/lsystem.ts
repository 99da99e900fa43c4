import { ok } from 'node:assert/strict';
import LSystem from 'lindenmayer';
import { formatWord, parseGrammar, rewrite } from 'worldloom/plants';
import { type Job, type Measurement, race } from '../job.js';

const AXIOM = 'X';
const PRODUCTIONS = { X: 'F+[[X]-X]-F[-FX]+X', F: 'FF' };
const STEPS = 10;
const TEXT = [AXIOM, ...Object.entries(PRODUCTIONS).map((rule) => rule.join(' -> '))].join('\n');

function measure(): Measurement {
  return race({
    peer: () => new LSystem({ axiom: AXIOM, productions: PRODUCTIONS }).iterate(STEPS),
    // Each side ends with what its turtle reads: the peer with a string, and Worldloom with a byte for each symbol.
    ours: () => rewrite(parseGrammar(TEXT), { steps: STEPS }),
    check(peerWord, word): void {
      ok(peerWord.length > 6e6, `The peer's word has only ${peerWord.length} symbols.`);
      ok(formatWord(word) === peerWord, 'The two words differ.');
    },
  });
}

/** A branching plant of six million symbols, from its rules to its last word. */
export const job: Job = { peer: 'lindenmayer', floor: 15, aim: 50, measure };
