// Follows each page of the manual in a folder of its own, block by block, as CONTRIBUTING.md describes.

import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse as parseJson } from 'jsonc-parser';
import { transformWithOxc } from 'vite';
import { afterAll, afterEach, describe, expect } from 'vitest';
import { parse, stringify } from 'yaml';
import { ROOT, testWith } from '../support/needs.js';
import { commandsIn, PAGES } from './pages.js';
import { readersProject } from './project.js';
import { put, supplyFiles } from './stand-ins.js';

const WINDOW = '--window=-6,-6,6,6';
/** They need a GPU, a server or minutes. */
const ONLY_PARSED = /^(render|studio|worker) |--seeds|--queue|^build continent/;
const OTHER_PROGRAMS = ['cd', 'echo', 'export', 'mkdir', 'node', 'jq', 'blender', 'valkey-server'];
/** The ids in the manual's edits stand for any, a window leaves requirements out, and a shortfall is nobody's mistake. */
const EXPECTED_WARNINGS = /EDIT_NOT_APPLIED|REQUIRE_SKIPPED|SHORTFALL/;

const IN_FULL = Boolean(process.env.WORLDLOOM_ALL_TESTS);
/** A settlement takes seconds to plan, however small the window. */
const isTooSlow = (text) => !IN_FULL && /type"?: ?"?(village|farm|cemetery)\b|^region /.test(text);

const project = readersProject();
let runner: ChildProcess | undefined;
afterAll(() => runner?.kill());
// One that timed out is still at work, and its answer would pass for the next block's.
afterEach(({ task }) => {
  if (task.result?.state !== 'fail') return;
  runner?.kill();
  runner = undefined;
});

async function perform(folder, task, argument) {
  if (!runner?.connected) runner = fork(join(ROOT, 'test/docs/runner.mjs'), { execArgv: ['--single-threaded-gc'] });
  const done = new AbortController();
  runner.send({ folder, task, argument });
  const [{ status, printed } = {}] = await Promise.race(['message', 'exit'].map((event) => once(runner, event, done)));
  done.abort();
  expect(status, `${JSON.stringify(argument)}\n${printed}`).toBe(0);
  const warnings = printed.split('\n').filter((line) => line.startsWith('warning: ') && !EXPECTED_WARNINGS.test(line));
  expect(warnings, printed).toEqual([]);
}

async function followWorldloom(folder, args, input) {
  const [command, subject] = args;
  if (command !== 'new' && subject) supplyFiles(folder, `${subject} ${/--edits \S+/.exec(args.join(' ')) ?? ''}`);
  const world = command !== 'new' && subject?.endsWith('.yaml') ? readFileSync(join(folder, subject), 'utf8') : '';
  const line = `${args.join(' ')} `;
  if (ONLY_PARSED.test(line) || isTooSlow(line + world)) return perform(folder, 'parse', args);
  if (input) put(join(folder, 'input.json'), input);
  const isWhole = ['build', 'check', 'map'].includes(command) && !args.some((arg) => arg.startsWith('--window'));
  const smaller = [...(isWhole ? [WINDOW] : []), ...(command === 'map' ? ['--size=64'] : [])];
  await perform(folder, 'run', [...args.map((arg) => (arg === '-' ? 'input.json' : arg)), ...smaller]);
}

async function followShell({ code }, { folder, page }) {
  const manifest = [dirname(page.path), '.'].map((place) => join(ROOT, place, 'package.json')).find(existsSync);
  const { scripts } = JSON.parse(readFileSync(manifest, 'utf8'));
  for (const { words, input } of commandsIn(code)) {
    const [program, ...args] = words[0] === 'npx' ? words.slice(1) : words;
    if (program === 'worldloom') await followWorldloom(folder, args, input);
    else if (program !== 'npm') expect(OTHER_PROGRAMS).toContain(program);
    else if (!['install', 'init', 'pack'].includes(args[0]))
      expect(Object.keys(scripts)).toContain(args.find((arg) => arg !== 'run' && arg[0] !== '-'));
  }
}

async function followProgram({ code, line, file, fragment }, { folder }) {
  if (fragment) return;
  const { code: script } = await transformWithOxc(code, 'block.ts');
  if (file) put(join(folder, file.replace(/ts$/, 'js')), script);
  supplyFiles(
    folder,
    (code.match(/(?:loadWorld|readFile|runBatch)\('[^']+'|(?:world|file): '[^']+'/g) ?? []).join(' '),
  );
  put(join(folder, `block-${line}.js`), script);
  await perform(folder, 'import', join(folder, `block-${line}.js`));
}

/** The world that tries a file: itself, or one that uses it. */
function worldFor(data, file) {
  const ground = { type: 'terrain' };
  if (data.nodes) return undefined;
  if (data.assets) return { assets: file, nodes: { ground } };
  if (data.edits) return { edits: [{ file }], nodes: { ground } };
  return { nodes: { ground, place: { type: data.region_type ?? 'village', land: 'ground', size: 100, recipe: file } } };
}

async function followData({ language, code, line, file, fragment }, state) {
  const errors = [];
  let data = language === 'yaml' ? parse(code) : parseJson(code, errors);
  expect(errors).toEqual([]);
  // JSON that is no file of its own shows a part of some output.
  if (fragment && language !== 'yaml') return;
  let name = file ?? `block-${line}.${language === 'yaml' ? 'yaml' : 'json'}`;
  if (fragment) {
    expect(state.world, 'the world that it adds to').toBeDefined();
    const { data: earlier } = state.world;
    name = state.world.name;
    data = { ...earlier, ...data, nodes: { ...earlier.nodes, ...data.nodes } };
  }
  put(join(state.folder, name), fragment ? stringify(data) : code);
  supplyFiles(dirname(join(state.folder, name)), JSON.stringify(data));
  const user = worldFor(data, name);
  const world = user ? 'user.json' : name;
  if (user) put(join(state.folder, world), JSON.stringify(user));
  else state.world = { name, data };
  if (isTooSlow(JSON.stringify(user ?? data))) {
    // The fragment that comes next is loaded with all of this.
    if (state.page.blocks.find((later) => later.line > line && later.language === 'yaml')?.fragment && !user) return;
    return perform(state.folder, 'load', { world, plugins: state.plugins });
  }
  const flags = [...(IN_FULL ? ['--check'] : ['--lod=1']), ...state.plugins.flatMap((plugin) => ['--plugin', plugin])];
  // Requirements are judged only on a whole world.
  if (!(data.require && data.bounds)) flags.push(WINDOW);
  await perform(state.folder, 'run', ['build', world, '-o', 'block.glb', ...flags]);
}

const FOLLOWERS = {
  sh: followShell,
  ts: followProgram,
  js: followProgram,
  yaml: followData,
  json: followData,
  jsonc: followData,
};

for (const { path, blocks } of PAGES.filter(({ blocks }) => blocks.some(({ language }) => language !== 'text'))) {
  describe(path, () => {
    const state = { page: { path, blocks }, folder: join(project, path), plugins: [] };
    for (const block of blocks.filter(({ language }) => language !== 'text')) {
      const { language, line, code, file, fragment } = block;
      const needs = code.includes("'worldloom/render'") ? ['time', 'webgpu'] : [];
      testWith(...needs)(`line ${line}, ${language}`, { timeout: 600_000 }, async () => {
        mkdirSync(state.folder, { recursive: true });
        if (!FOLLOWERS[language]) return expect(fragment, 'Name its language, or mark it as a fragment.').toBeDefined();
        await FOLLOWERS[language](block, state);
        if (file && code.includes('defineNode(')) state.plugins.push(file.replace(/ts$/, 'js'));
      });
    }
  });
}
