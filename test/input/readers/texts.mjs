// Readers of what people write for Worldloom.

import assert from 'node:assert/strict';
import { readEdits, WorldloomError, writeEdits } from 'worldloom';
import { parseData } from 'worldloom/editing';
import { drawingMesh, drawWord, parseGrammar, rewrite } from 'worldloom/plants';
import { generateScatterRegion } from 'worldloom/region';
import { listSeeds } from '../../../dist/batch/seeds.js';
import { parseNumbers } from '../../../dist/cli/flags.js';
import { parseAddress } from '../../../dist/queue/address.js';
import { checkRequest, fieldsOf } from '../../../dist/region/request.js';
import { RegionFault } from '../../../dist/region/result.js';
import { filesNamedBy } from '../../../dist/studio/named-files.js';
import { assertFinite, buildWindow, filesOf, load, windowOf } from './use-world.mjs';

const textOf = ({ bytes }) => Buffer.from(bytes).toString();

/** Arguments come as JSON. Where that is broken, the call gets the text. */
function dataOf(input) {
  try {
    return JSON.parse(textOf(input));
  } catch {
    return textOf(input);
  }
}

/** The input is the world, or a file that `world` names. */
export const document = {
  async read(input) {
    await buildWindow(await load(input.world ?? input.name, input, input.options));
    return parseData(textOf(input));
  },
};

export const loadOptions = {
  async read(input) {
    await buildWindow(await load(input.world, input, { [input.option]: dataOf(input) }));
  },
};

export const edits = {
  read: ({ bytes }) => readEdits(new Uint8Array(bytes), { file: 'saved.edits' }),
  async use(input, file) {
    const world = await load(input.world, input, { edits: file });
    await buildWindow(world);
    world.lostEdits();
    assert.deepEqual(readEdits(writeEdits(world)).edits, JSON.parse(JSON.stringify(world.edits)));
  },
};

/** Any fault that has a place must give it. */
function parsedGrammar(text) {
  try {
    return parseGrammar(text);
  } catch (error) {
    assert(
      !error.details || error.details.line > 0 || /no axiom|comes before any|characters in/.test(error.message),
      error.message,
    );
    throw error;
  }
}

export const grammar = {
  read(input) {
    const parsed = parsedGrammar(textOf(input));
    const mesh = drawingMesh(drawWord(rewrite(parsed, { steps: 3 }), parsed.settings));
    for (const values of [mesh.positions, mesh.attributes.NORMAL.values]) assertFinite(values, 'a vertex');
    return mesh;
  },
  async use(input) {
    await buildWindow(await load({ nodes: { it: { type: 'lsystem', file: input.name, steps: 3 } } }, input));
  },
};

export const region = {
  read(input) {
    const warnings = [];
    try {
      return { ...checkRequest(fieldsOf(textOf(input)) ?? {}, (warning) => warnings.push(warning)), warnings };
    } catch (error) {
      if (!(error instanceof RegionFault)) throw error;
      throw new WorldloomError(error.code, error.message);
    }
  },
  async use(input, { size }) {
    // A large region is only more work.
    if (size > 60) return;
    const result = await generateScatterRegion(textOf(input), { content: 'Content', readFile: filesOf(input) });
    const faults = result.errors?.map(({ message }) => message) ?? [result.error];
    assert.equal(result.success, faults.length === 0);
    assert.doesNotMatch(JSON.stringify(result), /(Type|Range)Error|\[object |"[xyz]":null/);
  },
};

const worlds = new Map();

async function worldOf(input) {
  const key = JSON.stringify(input.world);
  if (!worlds.has(key)) worlds.set(key, await load(input.world, input));
  return worlds.get(key);
}

export const selector = {
  async read(input) {
    const world = await worldOf(input);
    const all = new Set(world.find(windowOf(world)).map(({ id }) => id));
    const found = world.find(windowOf(world), dataOf(input)).map(({ id }) => id);
    assert(found.every((id) => all.has(id)));
    return found;
  },
};

export const id = {
  async read(input) {
    const found = (await worldOf(input)).thing(textOf(input));
    if (found) assertFinite(found.position, 'its place');
    assert(!found || found.id === textOf(input), `It found ${found?.id}.`);
    return found?.id;
  },
};

export const seeds = {
  read(input) {
    const listed = listSeeds(textOf(input), 1e6);
    assert(listed.every((seed) => Number.isSafeInteger(seed) || (typeof seed === 'string' && seed !== '')));
    return listed.length;
  },
};

export const numbers = {
  read(input) {
    const found = parseNumbers('--window', textOf(input), ['minX', 'minZ', 'maxX', 'maxZ']);
    assert.equal(found.length, 4);
    assertFinite(found, 'a number');
    return found;
  },
};

/** It only takes the text apart. */
export const address = {
  read(input) {
    const { shown, options } = parseAddress(textOf(input));
    assert(options.path || (options.host && options.port > 0 && options.port < 65_536));
    return shown;
  },
};

export const namedFiles = { read: ({ name, bytes }) => filesNamedBy(name, bytes) };
