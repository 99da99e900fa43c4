import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { checkTarget } from '../../batch/check-target.js';
import { WorldloomError } from '../../values/problem.js';
import { suggest } from '../../values/suggest.js';
import { writeAtomically } from '../../world/replace-file.js';
import { EXAMPLES, SCHEMA } from '../package-files.js';
import type { Outcome } from '../reporter.js';

function textOf(example: string): string {
  return readFileSync(join(EXAMPLES, `${example}.yaml`), 'utf8');
}

export function create(example: string | undefined, folder: string, flags: { force?: boolean }): Outcome {
  const names = readdirSync(EXAMPLES)
    .filter((file) => file.endsWith('.yaml'))
    .map((file) => file.slice(0, -'.yaml'.length))
    .sort();
  if (example === undefined) {
    const examples = names.map((name) => ({ name, description: /^# (.*)/.exec(textOf(name))?.[1] ?? '' }));
    const rows = examples.map(({ name, description }) => `  ${name.padEnd(10)} ${description}`);
    return { text: ['worldloom new EXAMPLE [FOLDER] writes one of these:', ...rows].join('\n'), data: { examples } };
  }
  const name = example.replace(/\.ya?ml$/, '');
  if (!names.includes(name))
    throw new WorldloomError('UNKNOWN_NAME', `No example is named "${example}". ${suggest(name, names)}`);
  const file = join(folder, `${name}.yaml`);
  checkTarget(file);
  if (existsSync(file) && !flags.force) {
    throw new WorldloomError('USAGE', `${file} is already there. Choose another folder, or replace it with --force.`, {
      file,
    });
  }
  const schema = relative(folder, SCHEMA).replaceAll('\\', '/');
  writeAtomically(file, [Buffer.from(`# yaml-language-server: $schema=${schema}\n${textOf(name)}`)]);
  const quoted = /^[\w./-]+$/.test(file) ? file : `"${file}"`;
  return {
    text: `Wrote ${file}. Next:\n  worldloom map ${quoted} -o ${name}.png\n  worldloom build ${quoted} -o ${name}.glb`,
    data: { file },
  };
}
