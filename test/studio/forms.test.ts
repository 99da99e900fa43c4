import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { childOf, loadNodeTypes, parameterSchema, parseData, schemaOf } from '../../src/editing/index.js';
import { isDraw as isDrawToLoader } from '../../src/graph/draws.js';
import { buildWorld, loadWorld, readParams } from '../../src/index.js';
import { loadDocument } from '../../studio/src/document/load.js';
import { applyChanges, useDocument } from '../../studio/src/document/store.js';
import { convert } from '../../studio/src/inspector/form/convert.js';
import { formFor, formsOf, RANDOM } from '../../studio/src/inspector/form/forms.js';
import { scaleFor } from '../../studio/src/inspector/form/slider-scale.js';
import { itemSlot, keySlot, rootSlot } from '../../studio/src/inspector/form/slot.js';
import { defaultOf, startValue } from '../../studio/src/inspector/form/start-value.js';
import { defaultsOf } from '../../studio/src/inspector/node-defaults.js';
import { makeParameter, removeParameter, renameParameter } from '../../studio/src/inspector/parameters.js';
import { currentGraph } from '../../studio/src/nodes/use-node-graph.js';
import { isDraw } from '../../studio/src/nodes/written.js';
import { tokensOf } from '../../studio/src/source/highlight.js';
import { linesOf } from '../../studio/src/source/node-lines.js';
import { valueAt } from '../../studio/src/ui/scale.js';
import { searchIn } from '../../studio/src/ui/search.js';
import { ROOT } from '../support/needs.js';
import { startDocument } from './document.js';

const types = await loadNodeTypes();
const NAMES = readdirSync(join(ROOT, 'examples')).filter((file) => file.endsWith('.yaml'));
const TEXTS = NAMES.map((file) => readFileSync(join(ROOT, 'examples', file), 'utf8'));
const findNode = () => 'some-node';

/** Every distinct schema within the built-in types, with a place where it is used. */
function allSchemas() {
  const found = new Map();
  const visit = (schema, at) => {
    const key = JSON.stringify(schema, (name, value) =>
      name === 'description' && !/Default/.test(value) ? undefined : value,
    );
    if (found.has(key)) return;
    found.set(key, { at, schema });
    for (const { schema: way } of formsOf(schema)) {
      const children = { ...way.properties, item: way.prefixItems?.[0] ?? way.items ?? way.additionalProperties };
      for (const [name, child] of Object.entries(children))
        if (typeof child === 'object') visit(child, `${at}.${name}`);
    }
  };
  for (const definition of types.values())
    for (const [key, schema] of Object.entries(schemaOf(definition).properties))
      visit(schema, `${definition.type}.${key}`);
  return [...found.values()];
}

test('every value of every example has a control of its own', () => {
  const raw = [];
  let count = 0;
  const visit = (value, schema, at) => {
    const form = formFor(value, formsOf(schema));
    count++;
    if (form.kind === 'yaml' || (form.kind === 'list' && !Array.isArray(value))) raw.push(at);
    if (!['list', 'object', 'record'].includes(form.kind)) return;
    for (const [key, item] of Object.entries(value))
      visit(
        item,
        childOf(form.schema, Array.isArray(value) ? Number(key) : key) ?? expect.fail(`${at}.${key}`),
        `${at}.${key}`,
      );
  };
  for (const [at, text] of TEXTS.entries())
    for (const [name, node] of Object.entries(parseData(text).nodes))
      visit(node, schemaOf(types.get(node.type)), `${NAMES[at]} ${name}`);
  expect(count).toBeGreaterThan(1500);
  expect(raw).toEqual([]);
});

test('a value changed from any form to any other is valid, and is shown in the form that was chosen', () => {
  const ajv = new Ajv2020({ strict: false, validateSchema: false, code: { optimize: false } });
  const faults = [];
  const several = allSchemas().filter(({ schema }) => formsOf(schema).length > 1);
  expect(several.length).toBeGreaterThan(60);
  for (const { at, schema } of several) {
    const forms = formsOf(schema);
    const starts = [
      defaultOf(schema),
      ...forms.map((form) => (form.kind === 'node' ? findNode() : convert(undefined, form, schema, findNode))),
    ];
    for (const form of forms) {
      const isValid = ajv.compile(form.schema);
      for (const start of starts) {
        const value = convert(start, form, schema, findNode);
        if (value === undefined && /x-input|x-file|several lines/.test(JSON.stringify(form.schema))) continue;
        if (isValid(value) && formFor(value, forms).label === form.label) continue;
        faults.push(`${at}: ${JSON.stringify(start)} as ${form.label} is ${JSON.stringify(value)}`);
      }
    }
  }
  expect(faults).toEqual([]);
});

test("every number's slider holds its value, stays within its limits and is fine enough to use", () => {
  const numbers = allSchemas().flatMap(({ at, schema }) =>
    formsOf(schema)
      .filter(({ kind }) => kind === 'number')
      .map((form) => ({ at, schema, form })),
  );
  expect(numbers.length).toBeGreaterThan(150);
  for (const { at, schema, form } of numbers) {
    const { minimum = -Infinity, exclusiveMinimum = -Infinity, maximum = Infinity, type } = form.schema;
    const start = typeof defaultOf(schema) === 'number' ? defaultOf(schema) : startValue(form.schema);
    const scale = scaleFor(form.schema, schema['x-unit'], start);
    const values = Array.from({ length: 41 }, (_, step) => valueAt(scale, step / 40));
    const isAllowed = (value) =>
      value >= minimum &&
      value > exclusiveMinimum &&
      value <= maximum &&
      (type !== 'integer' || Number.isInteger(value));
    expect(
      [...values, ...Object.values(convert(start, RANDOM, schema))[0]].filter((value) => !isAllowed(value)),
      at,
    ).toEqual([]);
    expect(start >= scale.low && start <= scale.high, at).toBe(true);
    expect(scale.high - scale.low, at).toBeLessThanOrEqual(Math.max(360, 25 * Math.abs(start)));
  }
});

test('a default is read from the help where the schema has none', () => {
  const { spacing, count, maxSlope } = schemaOf(types.get('scatter')).properties;
  const { roof, roofColor, windows } = schemaOf(types.get('house')).properties;
  expect([spacing, count, maxSlope, roof, roofColor, windows].map(defaultOf)).toEqual([
    8,
    undefined,
    40,
    undefined,
    'terracotta',
    true,
  ]);
});

const TEXT = `# Woods.
bounds: [0, 0, 40, 40]
nodes:
  hills: { type: noise }
  ground: { type: terrain, height: hills }
  # The trees.
  woods:
    type: scatter
    land: ground
    spacing: 9 # apart
`;

function slotAt(name, ...steps) {
  const value = useDocument.getState().data.nodes[name];
  let slot = rootSlot({
    scope: { problems: [] },
    label: name,
    path: ['nodes', name],
    schema: schemaOf(types.get(value.type)),
    value,
  });
  for (const step of steps) {
    const schema = childOf(slot.schema, step);
    slot =
      typeof step === 'number'
        ? itemSlot(slot, step, schema, '')
        : keySlot(slot, step, schema, true, startValue(slot.schema));
  }
  return slot;
}

test('a part of a default, or of what is not there, is written with all that it needs, and leaves nothing behind', async () => {
  await startDocument(TEXT);
  const set = (slot, value) => applyChanges('Change', slot.changes(value));
  set(slotAt('woods', 'assets', 1), 'birch');
  set(slotAt('hills', 'warp', 'octaves'), 3);
  const { nodes } = useDocument.getState().data;
  expect(nodes.woods.assets).toEqual(['oak', 'birch']);
  expect(Object.keys(nodes.hills.warp)).toEqual(['amplitude', 'octaves']);
  await loadWorld(useDocument.getState().data);
  set(slotAt('woods', 'assets'), undefined);
  set(slotAt('hills', 'warp', 'amplitude'), undefined);
  set(slotAt('hills', 'warp', 'octaves'), undefined);
  expect(useDocument.getState().text).toBe(TEXT);
});

test('a new rule of a block world names a block that there is', async () => {
  const { properties } = schemaOf(types.get('voxels'));
  const start = (key) => startValue(properties[key]);
  const rules = Object.fromEntries(['layers', 'ores', 'plants', 'fills'].map((key) => [key, start(key)]));
  rules.plants[0].on = startValue(childOf(childOf(properties.plants, 0), 'on'));
  const world = await loadWorld({ version: 1, nodes: { blocks: { type: 'voxels', height: 0, ...rules } } });
  const names = world.output.materials.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(Object.values(rules).map(([{ block }]) => block)));
});

test('making, renaming and removing a parameter moves nothing in the world', async () => {
  await startDocument(TEXT);
  const things = async () => {
    const world = await loadWorld(useDocument.getState().data);
    return world.things(world.bounds).map(({ id, position }) => [id, position]);
  };
  const before = await things();
  expect(before.length).toBeGreaterThan(3);
  for (const slot of [
    slotAt('woods', 'spacing'),
    slotAt('woods', 'land'),
    slotAt('hills', 'basis'),
    slotAt('hills', 'octaves'),
  ])
    makeParameter(slot);
  await renameParameter('spacing', 'gap');
  expect(useDocument.getState().data.params.gap).toMatchObject({
    default: 9,
    unit: 'm',
    help: 'The least distance between two things.',
  });
  expect(useDocument.getState().text).toContain('spacing: $gap # apart');
  expect(await things()).toEqual(before);
  for (const name of ['gap', 'land', 'basis', 'octaves']) await removeParameter(name);
  expect(useDocument.getState().data.params).toBeUndefined();
  expect(await things()).toEqual(before);
});

test("a parameter's control is of the type that the loader infers", async () => {
  const params = parseData(`
    { a: 6, b: { default: { $integer: [1, 4] }, min: 0 }, c: true, d: word, e: "#aabbcc", f: [1, 2], g: [1, 2, 3],
      h: { default: x, choices: [x, y] }, i: { type: file, required: false }, j: { type: node, default: oak } }`);
  const KINDS = { boolean: 'toggle', string: 'text', position: 'numbers' };
  const loaded = await readParams({ params, nodes: {} });
  expect(Object.values(params).map((written) => formsOf(parameterSchema(written))[0].kind)).toEqual(
    loaded.map(({ type }) => KINDS[type] ?? type),
  );
});

test('colouring the source loses no character, and a node is found by its lines', () => {
  for (const line of [...TEXTS.join('\n').split('\n'), `a: "open`, `'::' "" #x#`, '\t\u00a0é: [,,]'])
    expect(
      tokensOf(line)
        .map(({ text }) => text)
        .join(''),
    ).toBe(line);
  const kinds = tokensOf('a: { b: "#fff", c: -2.5, d: $e } # f: 1').filter(
    ({ kind }) => !['sign', 'plain'].includes(kind),
  );
  expect(kinds.map(({ kind }) => kind).join(' ')).toBe('key key quoted key number key parameter comment');
  expect(['ground', 'woods', 'type'].map((name) => linesOf(TEXT, name))).toEqual([[5, 5], [7, 10], undefined]);
});

test('a search puts names before descriptions, and needs every word', () => {
  const items = [...types.values()].map(({ type, help }) => ({ label: type, help }));
  expect(
    searchIn(items, ' ROAD')
      .slice(0, 2)
      .map(({ label }) => label),
  ).toEqual(['road', 'road-network']);
  expect(searchIn(items, 'spreads land').map(({ label }) => label)).toEqual(['scatter']);
});

test('the rules that a world of blocks has by default are shown, and writing them out changes nothing', async () => {
  await startDocument(`bounds: [0, 0, 16, 16]
params: { sea: 2 }
nodes:
  hills: { type: noise, wavelength: 30, amplitude: 8 }
  blocks: { type: voxels, height: hills, seaLevel: $sea, caves: false }
`);
  const built = async () =>
    Buffer.concat((await buildWorld(await loadDocument(), { format: 'vox', workers: 1 })).chunks);
  const before = await built();
  const defaults = defaultsOf(currentGraph().nodes.get('blocks'), await loadDocument());
  expect(defaults.layers.map(({ block }) => block)).toContain('sand');
  applyChanges(
    'Write',
    Object.entries(defaults).map(([key, value]) => ({ op: 'set', path: ['nodes', 'blocks', key], value })),
  );
  expect((await built()).equals(before)).toBe(true);
});

test('the studio takes for a draw just what the loader does', () => {
  const values = [
    { $random: [1, 2] },
    { $chioce: [] },
    { $schema: 'a.json' },
    { $1: 0 },
    { $: 0 },
    { $x: 0 },
    ['$ab'],
    '$ab',
  ];
  expect(values.map(isDraw)).toEqual(values.map(isDrawToLoader));
  expect(values.filter(isDraw)).toHaveLength(2);
});
