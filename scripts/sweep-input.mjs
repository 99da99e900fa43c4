// npm run sweep:input -- [SEED | FIRST..LAST]...
// Runs test/input on more seeds, and holds each refusal to its time. Any 20 seeds in a row try every node's extremes.
// Each damaged file that shows a fault is kept in out/input-faults.
import { runTool } from './run.mjs';
import { seedsAsked } from './sweeping.mjs';

process.env.WORLDLOOM_INPUT_SEEDS = seedsAsked('sweep:input', '1..20').join();
runTool('vitest', 'vitest', [
  'run',
  '--mode',
  'built',
  ...['formats', 'extremes', 'limits'].map((name) => `test/input/${name}`),
]);
