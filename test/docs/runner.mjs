// Runs the manual's commands and programs one after another in one process, so that they share compiled code and models.

import { pathToFileURL } from 'node:url';
import { createProgram, runProgram } from '../../dist/cli/program.js';
import { loadWorld } from '../../dist/index.js';

let printed = '';
for (const stream of [process.stdout, process.stderr]) {
  stream.write = (text, ...rest) => {
    printed += text;
    rest.find((argument) => typeof argument === 'function')?.();
    return true;
  };
}

async function parseOnly(args) {
  const program = createProgram();
  for (const command of program.commands) command.action(() => {});
  await program.parseAsync(args, { from: 'user' });
  return 0;
}

const TASKS = {
  run: runProgram,
  parse: parseOnly,
  load: ({ world, plugins }) =>
    loadWorld(world, { plugins: plugins.map((file) => pathToFileURL(file).href) }).then(() => 0),
  import: (file) => import(pathToFileURL(file).href).then(() => 0),
};

process.on('message', async ({ folder, task, argument }) => {
  printed = '';
  process.chdir(folder);
  const status = await TASKS[task](argument).catch((error) => {
    printed += error.stack;
    return 1;
  });
  process.send({ status, printed });
});
