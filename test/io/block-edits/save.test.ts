import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, readlinkSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { readBlockEdits, writeBlockEdits } from '../../../src/io/block-edits/index.js';
import { saveBlockEdits } from '../../../src/world/save-edits.js';
import { refusalOf } from '../../support/damage.js';
import { scratchFolder } from '../../support/files.js';
import { editsOf } from './support.js';

const SAVER = fileURLToPath(new URL('saver.mjs', import.meta.url));
const EDITS = editsOf([[1, 2, 3, 'air']]);
const scratch = scratchFolder();

/** Kills a saver the moment that it touches the folder after a save. Gives the last save that it reported. */
async function killWhileSaving(folder, path, first) {
  const saver = spawn(process.execPath, [SAVER, path, String(first)], { stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(saver, 'close');
  let printed = '';
  saver.stdout.on('data', (text) => {
    printed += text;
  });
  try {
    await Promise.race([once(saver.stdout, 'data'), closed]);
    const look = () => `${readdirSync(folder)} ${statSync(path).mtimeMs}`;
    const before = look();
    for (let looks = 0; looks < 1e6 && look() === before; looks++);
  } finally {
    saver.kill('SIGKILL');
  }
  expect((await closed)[1]).toBe('SIGKILL');
  return Number(printed.trim().split('\n').at(-1));
}

test('a process that is killed in the middle of a save loses nothing that it had saved', async () => {
  const folder = join(scratch, 'killed');
  const path = join(folder, 'home.blockedits');
  let interrupted = 0;
  for (let round = 1; round <= 40 && interrupted < 3; round++) {
    const reported = await killWhileSaving(folder, path, 1000 * round);
    const { seed, edits } = readBlockEdits(readFileSync(path));
    expect([reported, reported + 1]).toContain(Number(seed));
    expect(edits.pages).toHaveLength(200);
    // A file left beside it shows that the kill came between the start of a write and its end.
    if (readdirSync(folder).length > 1) interrupted++;
  }
  expect(interrupted).toBe(3);
  saveBlockEdits(path, EDITS, { seed: 1 });
  expect(readdirSync(folder)).toEqual(['home.blockedits']);
});

test('a save that is cut off, and any other kind of file, is refused and left untouched', () => {
  const path = join(scratch, 'cut.blockedits');
  for (const [bytes, message] of [
    [Buffer.from(writeBlockEdits(EDITS, { seed: 1 })).subarray(0, -1), 'cut short'],
    [Buffer.from('version: 1\n'), 'not a file of block edits'],
  ]) {
    writeFileSync(path, bytes);
    const error = refusalOf(() => saveBlockEdits(path, EDITS, { seed: 2 }));
    expect(error).toMatchObject({ code: 'INVALID_FILE', details: { file: path } });
    expect(error.message).toContain(message);
    expect(readFileSync(path)).toEqual(bytes);
  }
  expect(refusalOf(() => saveBlockEdits(scratch, EDITS, { seed: 2 }))?.message).toContain('folder');
  expect(refusalOf(() => saveBlockEdits(join(path, 'under'), EDITS, { seed: 2 }))?.code).toBe('WRITE_FAILED');
});

test('a save goes through a link, keeps the mode, and is not made of bad edits', () => {
  const [real, link] = [join(scratch, 'my wörld/real'), join(scratch, 'link')];
  mkdirSync(join(real, '..'));
  writeFileSync(real, '', { mode: 0o600 });
  symlinkSync(real, link);
  saveBlockEdits(pathToFileURL(link), EDITS, { seed: 5 });
  expect(refusalOf(() => saveBlockEdits(link, { ...EDITS, names: [] }, { seed: 6 }))?.code).toBe('INVALID_VALUE');
  expect([readlinkSync(link), statSync(real).mode & 0o777]).toEqual([real, 0o600]);
  expect(readBlockEdits(readFileSync(real)).seed).toBe('5');
});
