import { dirname, join } from 'node:path';
import { checkTarget, namesFolder } from '../../batch/check-target.js';
import { tryJson } from '../../io/json.js';
import { type PlacedRegion, placeScatterRegion, type RegionResult } from '../../region/index.js';
import { checkLimit } from '../../values/limits.js';
import { WorldloomError } from '../../values/problem.js';
import { decodeText } from '../../values/text.js';
import { type BuildFormat, buildWorld } from '../../world/build.js';
import { readFile } from '../../world/file-access.js';
import { formatOfFile } from '../../world/formats.js';
import type { GenerateOptions } from '../../world/generation.js';
import { realTarget, writeAtomically } from '../../world/replace-file.js';
import type { Outcome, Reporter } from '../reporter.js';
import { finishWritesOnSignals } from '../signals.js';
import { generateOptions, loadOptions, type SourceFlags } from '../world-flags.js';

interface RegionFlags extends SourceFlags {
  output?: string;
  content?: string;
  world?: string;
  strict?: boolean;
  target?: 'unreal';
}

/** A folder has no format. */
interface Target {
  path: string;
  format?: BuildFormat;
}

async function readRequest(path: string, read: typeof readFile): Promise<string> {
  const check = (size: number): void =>
    checkLimit('documentBytes', size, 'bytes in a request', 'A request has five short fields.');
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of path === '-' ? process.stdin : [await read(path)]) {
    size += chunk.length;
    check(size);
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks));
}

function targetOf(path: string): Target {
  if (namesFolder(path)) {
    checkTarget(join(path, 'mesh.glb'));
    return { path };
  }
  checkTarget(path);
  return { path, format: formatOfFile(path) };
}

/** The files to write, and what was found on the way. All are made before any is written. */
async function filesOf(
  { world, window, meshes }: NonNullable<PlacedRegion['built']>,
  { path, format }: Target,
  options: GenerateOptions,
): Promise<{ files: { path: string; chunks: Uint8Array[] }[]; warnings: string[] }> {
  if (!format)
    return { files: Array.from(meshes(), ({ name, chunks }) => ({ path: join(path, name), chunks })), warnings: [] };
  const part = options.window ?? (world.bounds ? undefined : window);
  const { chunks, files = [], warnings } = await buildWorld(world, { ...options, format, file: path, window: part });
  const beside = files.map(({ name, chunks }) => ({ path: join(dirname(path), name), chunks }));
  return { files: [...beside, { path, chunks }], warnings: warnings.map(({ message }) => message) };
}

/** A line for each key, and then for each instance: indenting every number would treble a large result. */
function print(result: object): string {
  const isBulk = ([key]: [string, unknown]): number => Number(key === 'instances' || key === 'foundations');
  const lines = Object.entries(result)
    .sort((a, b) => isBulk(a) - isBulk(b))
    .map(([key, value]) => {
      const isTable = Array.isArray(value) && value.length > 0;
      const text = isTable
        ? `[\n    ${value.map((item) => JSON.stringify(item)).join(',\n    ')}\n  ]`
        : JSON.stringify(value);
      return `  "${key}": ${text}`;
    });
  return `{\n${lines.join(',\n')}\n}`;
}

/** The result, and beside it the script that spawns it. */
async function filesForUnreal(result: RegionResult, folder: Target): Promise<{ path: string; chunks: Uint8Array[] }[]> {
  const { SCRIPTS } = await import('../../engines/scripts.embedded.js');
  const texts = Object.entries({ ...SCRIPTS.unreal, 'region.json': `${print(result)}\n` });
  return texts.map(([name, text]) => ({ path: join(folder.path, name), chunks: [Buffer.from(text)] }));
}

function fail(result: RegionResult, message: string): void {
  result.success = false;
  result.errors.push({ code: 'BUILD_FAILED', message });
}

export async function region(path: string, flags: RegionFlags, reporter: Reporter): Promise<Outcome> {
  const { content, world } = flags;
  if (world === undefined && (flags.seed !== undefined || flags.set || flags.param || flags.params))
    throw new WorldloomError(
      'USAGE',
      "--seed, --set and --param change the world of --world. A region's seed is in its request.",
    );
  const target = flags.output === undefined ? undefined : targetOf(flags.output);
  if (flags.target && (!target || target.format))
    throw new WorldloomError('USAGE', '--target writes a folder, so give one, as in -o region/.');
  const [loading, generating] = [loadOptions(flags), generateOptions(flags, reporter)];
  const inputs = new Set<string>();
  const read = (location: string): Promise<Uint8Array> => {
    inputs.add(realTarget(location));
    return readFile(location);
  };

  const base = path === '-' ? undefined : path;
  const text = await readRequest(path, read);
  const placed = await placeScatterRegion(text, {
    ...loading,
    content,
    world,
    base,
    readFile: read,
  });
  const { result, built } = placed;
  const answer = (status: number, errors: readonly { code: string; message: string }[]): Outcome => ({
    text: print(flags.json ? Object.assign({ ok: result.success, warnings: [], errors }, result) : result),
    own: { status, errors, warnings: 'warnings' in result ? result.warnings : [] },
  });
  if ('error' in result) {
    const { fault = 'a list or a single value' } = tryJson(text);
    return answer(2, [{ code: 'SYNTAX', message: `${base ?? 'The request'} is not a JSON object: it is ${fault}.` }]);
  }

  try {
    const { files = [], warnings = [] } = built && target ? await filesOf(built, target, generating) : {};
    result.warnings = [...new Set([...result.warnings, ...warnings])];
    if (built && target && flags.target) files.push(...(await filesForUnreal(result, target)));
    finishWritesOnSignals();
    const lost = files.find((file) => inputs.has(realTarget(file.path)));
    if (lost) fail(result, `${lost.path} is one of the region's own files, and would be lost. Choose another output.`);
    else if (built && flags.strict && result.warnings.length > 0)
      fail(result, '--strict is set and there are warnings, so nothing was written.');
    else for (const file of files) writeAtomically(file.path, file.chunks);
  } catch (error) {
    if (!(error instanceof WorldloomError)) throw error;
    fail(result, error.message);
  }
  return answer(result.success ? 0 : result.errors[0].code === 'BUILD_FAILED' ? 1 : 2, result.errors);
}
