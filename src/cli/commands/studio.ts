import { spawn } from 'node:child_process';
import { serveStudio } from '../../studio/serve-studio.js';
import { WorldloomError } from '../../values/problem.js';
import type { Outcome, Reporter } from '../reporter.js';
import { finishWritesOnSignals } from '../signals.js';

const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

function parsePort(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new WorldloomError('USAGE', `--port takes a whole number up to 65535, or 0 for any free one; found "${text}".`);
}

function openBrowser(address: string, reporter: Reporter): void {
  const [program, ...args] = OPENERS[process.platform] ?? ['xdg-open'];
  const advise = (): void => reporter.note('No browser could be started. Open the address in one.');
  spawn(program, [...args, address], { stdio: 'ignore', detached: true })
    .on('error', advise)
    .on('exit', (status) => status && advise())
    .unref();
}

/** It reports as soon as the server listens, which then keeps the process running. */
export async function studio(
  world: string | undefined,
  flags: { port?: string; open: boolean; plugin?: string[] },
  reporter: Reporter,
): Promise<Outcome> {
  const { address, port, folder } = await serveStudio({ world, port: parsePort(flags.port), plugins: flags.plugin });
  finishWritesOnSignals();
  if (flags.open) openBrowser(address, reporter);
  return {
    text: `The studio is at ${address}\nIt saves in ${folder}. Press Ctrl+C to stop it.`,
    data: { url: address, port, folder },
  };
}
