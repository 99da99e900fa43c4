// The manual's pages, split into prose and blocks of code.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/needs.js';

const FENCED = /^( *)```(.*)\n([\s\S]*?)^ *```$/gm;

export function parsePage(path, text) {
  const blocks = [...text.matchAll(FENCED)].map(({ 1: indent, 2: language, 3: body, index }) => {
    const code = body.replace(new RegExp(`^${indent}`, 'gm'), '');
    const [, remark = ''] = /^(?:#|\/\/) (.*)/.exec(code) ?? [];
    return {
      language,
      code,
      line: text.slice(0, index).split('\n').length,
      fragment: /^Fragment: (.*)/.exec(remark)?.[1],
      file: /^([\w./-]+\.(?:yaml|json|m?[jt]s))(?:$|[,:] )/.exec(remark)?.[1],
    };
  });
  return { path, blocks, prose: text.replace(FENCED, '') };
}

export const readPage = (path) => parsePage(path, readFileSync(join(ROOT, path), 'utf8').replaceAll('\r\n', '\n'));

const guides = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'));
export const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  'examples/walk/README.md',
  ...guides.map((name) => `docs/${name}`),
].map(readPage);

/** They are generated from the declarations, which their blocks quote, so only their links are checked. */
export const API_PAGES = readdirSync(join(ROOT, 'docs'), { recursive: true })
  .filter((name) => /^api[\\/].*\.md$/.test(name))
  .map((name) => readPage(`docs/${name.replaceAll('\\', '/')}`));

/** Each command of a shell script as its `words`, with the text that an `echo` pipes into it as `input`. */
export function commandsIn(script) {
  const commands = [{ words: [] }];
  for (const [token] of script.replaceAll('\\\n', ' ').matchAll(/#.*|\n|&&|\||(?:'[^']*'|"[^"]*"|[^\s'"|])+|['"]/g)) {
    const { words } = commands.at(-1);
    if (token === '\n' || token === '&&') commands.push({ words: [] });
    else if (token === '|') commands.push({ words: [], input: words[0] === 'echo' ? words[1] : undefined });
    else if (token === "'" || token === '"') throw new Error(`A quote is not closed in ${script}`);
    else if (token[0] !== '#') words.push(token.replace(/'([^']*)'|"([^"]*)"/g, '$1$2'));
  }
  return commands.filter(({ words }) => words.length > 0);
}
