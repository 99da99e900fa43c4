// The commands and their flags. Each command's code loads only when it runs, so that the program starts quickly.

import { Command, CommanderError, Option } from 'commander';
import { TARGETS } from '../engines/manifest.js';
import { WorldloomError } from '../values/problem.js';
import { VERSION } from '../values/version.js';
import { onQueue, worker } from './commands/queue.js';
import { type Outcome, Reporter } from './reporter.js';

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function withPlugins(command: Command): Command {
  return command.option('--plugin <file>', 'a module that exports custom node types (repeatable)', collect);
}

function worldCommand(program: Command, name: string, output?: string): Command {
  const command = program.command(name).argument('<world>', 'a world document, YAML or JSON');
  if (output) command.requiredOption('-o, --output <file>', output);
  return withWorldFlags(command);
}

function withWorldFlags(command: Command): Command {
  command
    .option('--seed <seed>', "in place of the document's seed")
    .option('--param <name=value>', "give a value to one of the document's params (repeatable)", collect)
    .option('--params <file>', 'a YAML or JSON file of such values (repeatable)', collect)
    .option('--set <node.parameter=value>', 'change a parameter to a YAML value (repeatable)', collect)
    .option(
      '--edits <file>',
      "a saved game or a file of an author's edits, after the document's own (repeatable)",
      collect,
    )
    .option('--window <minX,minZ,maxX,maxZ>', 'output only this part')
    .option('--workers <count>', 'threads to generate on (default: as many as the work repays)')
    .option('--tile-size <metres>', 'the side of a tile (default: 128 cells)');
  return withPlugins(command);
}

function withCheckFlags(command: Command): Command {
  return command
    .option('--seeds <first..last>', 'a batch, with a line of JSON for each seed; a list with commas works too')
    .option('--report <file.jsonl>', "a batch's lines, by which it resumes (default: beside its output)")
    .option('--max-faults <count>', 'the most faults of each kind to list (default: 100)')
    .option('--queue <url>', 'generate on the workers of this Valkey or Redis server, redis://HOST:PORT')
    .option('--wait <seconds>', 'how long a queue may have no worker, or not answer (default: 60)');
}

export function createProgram(reporter: Reporter, finish: (outcome: Outcome) => void): Command {
  const program = new Command('worldloom')
    .description('Builds landscapes from a short seeded document.')
    .version(VERSION)
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .addHelpText('after', '\nTo start:\n  worldloom new woodland\n  worldloom build woodland.yaml -o woodland.glb');

  const formats =
    '.glb, .gltf, .usda or .usdz; FOLDER/ for a tiled world; a heightmap as .png, .r16 or .tif; a plan as .json; blocks as .vox; or a grid as .json, .png, .tmj or .tmx';
  withCheckFlags(worldCommand(program, 'build', formats))
    .description('generate a world as a model, a heightmap or a plan')
    .addOption(
      new Option('--instancing <kind>', 'gpu uses EXT_mesh_gpu_instancing (default: nodes)').choices(['nodes', 'gpu']),
    )
    .option(
      '--lod <level>',
      'lighter built-in trees, from 0 (default) to 3; from 1, buildings without bricks and coarser volumes',
    )
    .addOption(new Option('--compress <kind>', 'meshopt uses EXT_meshopt_compression').choices(['meshopt']))
    .option('--simplify <metres>', 'give the ground fewer triangles, moving it by at most this')
    .addOption(new Option('--target <engine>', 'fill the folder with what this engine imports').choices([...TARGETS]))
    .option('--heightmap-size <samples>', "with --target: a side of each heightmap (default: the engine's best fit)")
    .option('--check', 'also list its faults, and exit with 1 if there are any')
    .option('--colliders', 'add an unseen collider for everything solid')
    .option('--no-colliders', 'leave them out of a --target, which has them unasked')
    .option('--recenter', 'put the middle of the output at the origin')
    .option(
      '--range <low,high>',
      "the metres at codes 0 and 65535 of a .png or .r16 (default: the source image's, or the data's)",
    )
    .action(async (world, flags) =>
      finish(await onQueue((await import('./commands/build.js')).build, world, flags, reporter)),
    );

  withCheckFlags(worldCommand(program, 'check'))
    .description('list what floats, is buried, overlaps or otherwise does not fit')
    .action(async (world, flags) =>
      finish(await onQueue((await import('./commands/check.js')).check, world, flags, reporter)),
    );

  worldCommand(program, 'map', 'a .png file')
    .description('draw a shaded plan view, north at the top')
    .option('--size <pixels>', 'of the longer side (default: 1024)')
    .option('--faults', 'check the world, and ring each fault in red')
    .action(async (world, flags) => finish(await (await import('./commands/map.js')).map(world, flags, reporter)));

  worldCommand(program, 'render', 'a .png file')
    .description('draw a lit picture, with no browser; needs the packages three and webgpu')
    .option('--view <name>', 'far frames the whole world (default), eye stands in it, road on a road, top looks down')
    .option('--camera <x,y,z>', 'where the camera is; x,z for eye height above the ground')
    .option('--altitude <metres>', 'above the ground of a planet, where two numbers are a latitude and a longitude')
    .option('--look-at <x,y,z>', 'what it looks at; x,z for eye height above the ground')
    .option('--fov <degrees>', 'the vertical field of view')
    .option('--size <WxH>', 'in pixels (default: 1280x720)')
    .option('--time <hours>', '0 to 24, or dawn, morning, noon, afternoon (default), evening, dusk or night')
    .option('--style <names>', 'natural (default), painterly, painterly-fast or outline; join them with commas')
    .option('--overlay <names>', 'wireframe, normals or tiles; join them with commas')
    .option('--seeds <first..last>', 'one labelled contact sheet of these seeds; a list with commas works too')
    .action(async (world, flags) =>
      finish(await (await import('./commands/render.js')).render(world, flags, reporter)),
    );

  withWorldFlags(
    program
      .command('region')
      .description("answer a request of Unreal's Seele Scatter Regions plugin, as JSON")
      .argument('<request>', 'a JSON file, or - for standard input')
      .option('--content <folder>', 'what /Game/ stands for')
      .option('--world <world>', 'the land, which the flags from --seed on apply to (default: flat)')
      .option('-o, --output <path>', 'a file for the region with its land, or a folder/ for its generated meshes')
      .addOption(
        new Option('--target <engine>', 'add the result and a script that spawns it to the folder').choices(['unreal']),
      ),
  ).action(async (request, flags) =>
    finish(await (await import('./commands/region.js')).region(request, flags, reporter)),
  );

  withPlugins(program.command('worker'))
    .description('run the jobs of builds that use --queue, until it is stopped')
    .requiredOption('--queue <url>', 'the Valkey or Redis server, redis://HOST:PORT')
    .option('--workers <count>', 'jobs to run at once (default: one for each core, as far as memory allows)')
    .option('--lease <seconds>', 'how long it may be silent before its jobs go to others (default: 10)')
    .action(async (flags) => finish(await worker(flags, reporter)));

  program
    .command('inspect')
    .description(
      'show what Worldloom reads in a heightmap, a model, a .vox file, saved block edits, a tile set or a Tiled map, or the params of a world',
    )
    .argument('<file>')
    .addOption(
      new Option('--encoding <name>', "how a colour image holds heights, or a raw file's type of sample").choices([
        'terrain-rgb',
        'terrarium',
        'uint8',
        'uint16',
        'int16',
        'float32',
      ]),
    )
    .option('--shape <columns,rows>', 'of a raw file that is not square')
    .addOption(new Option('--byte-order <order>', 'of a raw file (default: little)').choices(['little', 'big']))
    .option('--nodata <value>', 'a stored value that means "no data"')
    .action(async (file, flags) => finish(await (await import('./commands/inspect.js')).inspect(file, flags)));

  program
    .command('new')
    .description('write an example to start from; with no name, list them')
    .argument('[example]')
    .argument('[folder]', 'where to write EXAMPLE.yaml', '.')
    .option('--force', 'replace a file that is already there')
    .action(async (example, folder, flags) =>
      finish(await (await import('./commands/new.js')).create(example, folder, flags)),
    );

  withPlugins(program.command('studio'))
    .description('edit a world in a browser, and see each change at once')
    .argument('[world]', 'a world document, or a folder of them (default: the working folder)')
    .option('--port <number>', '0 takes any free one (default: 7420, if it is free)')
    .option('--no-open', 'print the address, but start no browser')
    .action(async (world, flags) =>
      finish(await (await import('./commands/studio.js')).studio(world, flags, reporter)),
    );

  withPlugins(program.command('nodes'))
    .description('list the node types, or show the parameters of one')
    .argument('[type]')
    .option('--schema', 'print the JSON Schema of world documents, for editors')
    .option('--markdown', 'print the whole reference as Markdown')
    .action(async (type, flags) => finish(await (await import('./commands/nodes.js')).nodes(type, flags)));

  for (const command of program.commands) {
    command
      .option('--json', 'print one JSON object')
      .option('--strict', 'fail on warnings')
      .option('--debug', 'print the stack of an error');
  }
  return program;
}

/** Runs the command line, and gives its exit status. */
export async function runProgram(args: readonly string[]): Promise<number> {
  // Read by hand, so that they also govern the report of a mistake in the other flags.
  const reporter = new Reporter(
    {
      json: args.includes('--json'),
      strict: args.includes('--strict'),
      debug: args.includes('--debug'),
    },
    args,
  );
  let outcome: Outcome = { text: '' };
  try {
    await createProgram(reporter, (result) => {
      outcome = result;
    }).parseAsync(args, { from: 'user' });
    return reporter.succeed(outcome);
  } catch (thrown) {
    if (!(thrown instanceof CommanderError)) return reporter.fail(thrown);
    if (thrown.exitCode === 0) return 0;
    if (thrown.code === 'commander.help') return reporter.fail(new WorldloomError('USAGE', 'Name a command.'));
    const help =
      thrown.code === 'commander.unknownCommand' || args[0]?.startsWith('-')
        ? 'worldloom --help'
        : `worldloom ${args[0]} --help`;
    const message = thrown.message
      .replace(/^error: /, '')
      .replace(/\n\((.*)\)/, '. $1')
      .replace(/([^.?])$/, '$1.');
    return reporter.fail(new WorldloomError('USAGE', `${message} See "${help}".`));
  }
}
