import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { COMMAND, ROOT, runProcess } from '../process.js';
import type { Figure, SoloJob } from '../solo.js';

const ROUNDS = 9;
const LIBRARY = pathToFileURL(join(ROOT, 'dist/index.js')).href;

/** What each process is given, and the milliseconds that it must stay under. */
const STARTS = [
  { name: 'nodeMs', label: 'Node with nothing to run', args: ['-e', '0'] },
  { name: 'versionMs', label: 'worldloom --version', args: [COMMAND, '--version'], most: 150 },
  { name: 'importMs', label: "import 'worldloom'", args: ['--import', LIBRARY, '-e', '0'] },
];

async function figures(): Promise<Figure[]> {
  // Where this is set, Node spends longer on reading certificates than on starting, before it runs any script.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const rounds = Array.from({ length: ROUNDS }, () => STARTS.map(({ label, args }) => runProcess(label, args, env).ms));
  return STARTS.map(({ name, label, most }, index) => {
    return { name, label, unit: 'ms', value: Math.min(...rounds.map((round) => round[index])), most };
  });
}

/** Whole processes that do nothing but start. */
export const job: SoloJob = { figures };
