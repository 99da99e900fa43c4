// What the manual and the code point at exists: pages, headings, flags, codes, modules and scripts.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/needs.js';
import { API_PAGES, commandsIn, PAGES, parsePage } from './pages.js';

const { exports: modules, scripts } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

/** Names that belong to other programs. */
const FOREIGN = ['--silent', 'ArrayCamera', 'SharedArrayBuffer', 'SideRoadProps', 'UPPER_CASE'];

const SOURCES = ['src', 'studio/src', 'scripts', 'bench', 'test'].flatMap((folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .map((name) => posix.join(folder, name.replaceAll('\\', '/')))
    .filter((path) => /\.(tsx?|m?js|py|gd|cs)$/.test(path) && !/\/dist\/|\.wasm\.ts$|^test\/docs\//.test(path))
    .map((path) => ({ path, text: readFileSync(join(ROOT, path), 'utf8') })),
);

/** As GitHub makes them. */
function anchorsOf({ prose }) {
  const seen = new Map();
  return [...prose.matchAll(/^#+ (.*)/gm)].map(([, heading]) => {
    const slug = heading
      .toLowerCase()
      .replace(/\]\(.*?\)|[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-');
    const earlier = seen.get(slug) ?? 0;
    seen.set(slug, earlier + 1);
    return earlier ? `${slug}-${earlier}` : slug;
  });
}

const anchorsByPath = new Map([...PAGES, ...API_PAGES].map((page) => [page.path, anchorsOf(page)]));

function leadsSomewhere(link) {
  const [path, anchor] = link.split('#');
  return existsSync(join(ROOT, path)) && (anchor === undefined || (anchorsByPath.get(path) ?? []).includes(anchor));
}

/** Its links within the repository, as paths from the root. */
function linksOf({ path, prose }) {
  return [...prose.replace(/`[^`\n]*`/g, '').matchAll(/\]\(([^)\s]+)\)|<img src="([^"]+)"/g)]
    .map(([, link, picture]) => link ?? picture)
    .filter((link) => !/^https?:/.test(link))
    .map((link) => (link[0] === '#' ? path + link : posix.join(dirname(path), link)));
}

/** For each page, what `pattern` finds in its quoted words and `exists` denies. */
function missing(pattern, exists) {
  return PAGES.flatMap(({ path, prose, blocks }) => {
    const others = blocks.filter(({ language }) => !['sh', 'ts', 'js', 'yaml'].includes(language));
    const quoted = [...(prose.match(/`[^`]+`/g) ?? []), ...others.map(({ code }) => code)].join('\n');
    return [...quoted.matchAll(pattern)]
      .filter(([, name]) => !exists(name, path))
      .map(([, name]) => `${path}: ${name}`);
  });
}

test('pages, anchors and shell commands are read as GitHub and a shell read them', () => {
  const page = parsePage(
    'docs/a.md',
    '# A .vox, `b`\n1. Do\n   ```yaml\n   # w.yaml\n   a: 1\n   ```\n## A vox b\n[x](#y) [z](../c.md)',
  );
  expect(page.blocks).toEqual([{ language: 'yaml', code: '# w.yaml\na: 1\n', line: 3, file: 'w.yaml' }]);
  expect(anchorsOf(page)).toEqual(['a-vox-b', 'a-vox-b-1']);
  expect(linksOf(page)).toEqual(['docs/a.md#y', 'c.md']);
  expect(['README.md#limits', 'README.md#limit', 'c.md'].map(leadsSomewhere)).toEqual([true, false, false]);
  expect(commandsIn(`echo '{ "a": 1 }' | b - && c --set=d="e f" # it's so`)).toEqual([
    { words: ['echo', '{ "a": 1 }'] },
    { words: ['b', '-'], input: '{ "a": 1 }' },
    { words: ['c', '--set=d=e f'] },
  ]);
});

test('every link in the manual leads to a file, and to a heading in it', () => {
  const broken = [...PAGES, ...API_PAGES].flatMap((page) =>
    linksOf(page).flatMap((link) => (leadsSomewhere(link) ? [] : `${page.path}: ${link}`)),
  );
  expect(broken).toEqual([]);
});

test('the README links to every page', () => {
  const linked = linksOf(PAGES[0]).map((link) => link.split('#')[0]);
  expect(PAGES.map(({ path }) => path).filter((path) => path.startsWith('docs/') && !linked.includes(path))).toEqual(
    [],
  );
});

test('every page that the code names exists', () => {
  const broken = SOURCES.flatMap(({ path, text }) =>
    (text.match(/\bdocs\/[\w-]+\.md(#[\w-]+)?/g) ?? []).flatMap((link) =>
      leadsSomewhere(link) ? [] : `${path}: ${link}`,
    ),
  );
  expect(broken).toEqual([]);
});

test('the modules, scripts and source files that the manual names exist', () => {
  // The exception is a setting of Godot's.
  expect(
    missing(/(?<![\w./])worldloom(\/[\w./]+)/g, (path) => `.${path}` in modules || path === '/with_ground'),
  ).toEqual([]);
  expect(missing(/npm run (?:-\S+ )*([\w:]+)/g, (name) => name in scripts)).toEqual([]);
  const exists = (path, page) => [path, join(dirname(page), path)].some((each) => existsSync(join(ROOT, each)));
  expect(missing(/(?<![\w./-]|test -- )((?:src|test|scripts|examples|bench)\/[\w./-]+)/g, exists)).toEqual([]);
});

test.each([
  ['flags', /(?<![\w-])(--[a-z][a-z-]+)/g],
  ['codes', /\b([A-Z]{2,}(?:_[A-Z]+)+)\b(?!=)/g],
  ['names in camel case', /\b([A-Za-z][a-z]+(?:[A-Z][a-z]+)+)\b/g],
])('the %s that the manual quotes occur in the code', (_, pattern) => {
  const code = SOURCES.filter(({ path }) => !path.startsWith('test/'));
  const known = new Set([...FOREIGN, ...code.flatMap(({ text }) => text.match(pattern) ?? [])]);
  expect(missing(pattern, (name) => known.has(name))).toEqual([]);
});
