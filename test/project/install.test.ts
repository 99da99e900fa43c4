import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { startServerOf } from '../studio/support.js';
import { run } from '../support/cli.js';
import { scratchFolder } from '../support/files.js';
import { ROOT, testWith } from '../support/needs.js';
import { validateGltf } from '../support/validator.js';

const folder = scratchFolder();
// Without the settings that the npm running these tests passes down, as in a user's own terminal.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix)/.test(name)),
);
// See vitest.config.mjs.
env.NODE_EXTRA_CA_CERTS = env.WORLDLOOM_CA_CERTS;

async function succeed(cwd, program, ...args) {
  const { status, stdout, stderr } = await run(program, args, { cwd, env, shell: process.platform === 'win32' });
  expect(status, `${program} ${args.join(' ')}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

async function servesStudio(project) {
  const program = join(project, 'node_modules/worldloom/dist/cli/main.js');
  const { address, stop } = await startServerOf(program, project, 'woodland.yaml');
  const [, script] = /<script type="module"[^>]* src="([^"]+)"/.exec(await (await fetch(address)).text());
  expect((await fetch(new URL(script, address))).headers.get('content-type')).toContain('javascript');
  expect(await (await fetch(`${address}api/file?path=woodland.yaml`)).text()).toContain('nodes:');
  await stop();
}

async function installAndBuild(name, source) {
  const project = join(folder, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  await succeed(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source);
  await succeed(project, 'npx', '--no', 'worldloom', 'new', 'woodland');
  await succeed(
    project,
    'npx',
    '--no',
    '--',
    'worldloom',
    'build',
    'woodland.yaml',
    '-o',
    'woodland.glb',
    '--window=-300,-300,0,0',
    '--workers',
    '2',
  );
  expect((await validateGltf(readFileSync(join(project, 'woodland.glb')))).errors).toEqual([]);
  await servesStudio(project);
  return project;
}

/** The blocks of TypeScript in a page that stand alone, which are those that start with an import. */
function programsIn(page) {
  return [...readFileSync(join(ROOT, page), 'utf8').matchAll(/```ts\n(import [\s\S]*?)```/g)].map((match) => match[1]);
}

test('installed from npm pack, it builds a world, and the programs in its README type-check and run', async () => {
  const tarball = (await succeed(ROOT, 'npm', 'pack', '--silent', '--pack-destination', folder)).trim();
  const project = await installAndBuild('packed', join(folder, tarball));

  const programs = programsIn('README.md');
  expect(programs.length).toBeGreaterThan(0);
  const files = programs.map((program, index) => {
    writeFileSync(join(project, `program${index}.ts`), program);
    return `program${index}.ts`;
  });
  writeFileSync(
    join(project, 'mistakes.ts'),
    `import { noise, scatter, terrain } from 'worldloom/nodes';
    // @ts-expect-error A field is no land.
    scatter('woods', { land: noise('hills') });
    // @ts-expect-error A typo.
    terrain('ground', { cellsize: 2 });
    // @ts-expect-error No such output.
    terrain('ground').flow;
    terrain('ground', { cellSize: '$cell', height: { $random: [0, '$most'] } });
    // @ts-expect-error Text that is no parameter.
    terrain('ground', { cellSize: 'fine' });`,
  );
  // A shipped declaration that names an @internal member is an error to every user who checks libraries.
  const subpaths = Object.keys(JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).exports);
  const withoutPeers = subpaths.filter((subpath) => !/three|render|json/.test(subpath));
  const imports = withoutPeers.map((subpath) => `import 'worldloom${subpath.slice(1)}';`);
  writeFileSync(join(project, 'subpaths.ts'), imports.join('\n'));
  const compilerOptions = {
    strict: true,
    module: 'nodenext',
    target: 'es2023',
    types: ['node'],
    typeRoots: [join(ROOT, 'node_modules/@types')],
  };
  writeFileSync(
    join(project, 'tsconfig.json'),
    JSON.stringify({ compilerOptions, files: [...files, 'mistakes.ts', 'subpaths.ts'] }),
  );
  await succeed(ROOT, 'npx', '--no', '--', 'tsc', '-p', project);
  for (const file of files) await succeed(project, process.execPath, file.replace(/ts$/, 'js'));
}, 400_000);

/** A repository whose one commit is the working tree, less what git ignores. */
async function snapshot() {
  const repository = join(folder, 'worldloom.git');
  const settings = ['user.name=test', 'user.email=test@localhost', 'commit.gpgsign=false'].flatMap((each) => [
    '-c',
    each,
  ]);
  const git = (...args) => succeed(ROOT, 'git', ...settings, '--git-dir', repository, '--work-tree', ROOT, ...args);
  await succeed(folder, 'git', 'init', '--bare', repository);
  await git('add', '--all');
  await git('commit', '--quiet', '--no-verify', '--message', 'Snapshot');
  return repository;
}

testWith('git', 'time')(
  'installed from a local git URL, it builds a world',
  async () => installAndBuild('cloned', `git+${pathToFileURL(await snapshot())}`),
  600_000,
);
