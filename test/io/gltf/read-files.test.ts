import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { expect, test } from 'vitest';
import { readModel } from '../../../src/io/gltf/index.js';
import { Random } from '../../../src/math/index.js';
import { WorldloomError } from '../../../src/values/problem.js';
import { expectRefusal, FileBuilder, floats, folder, png, rewrite } from './fixtures.js';
import { io, parseDocument } from './oracle.js';

function sample() {
  const file = new FileBuilder();
  const baseColorTexture = { index: file.texture(png(5), { sampler: file.push('samplers', { wrapS: 33071 }) }) };
  const extensions = { KHR_materials_sheen: { sheenColorFactor: [1, 0, 0] } };
  file.push('materials', {
    name: 'Häuschen',
    pbrMetallicRoughness: { baseColorTexture, metallicFactor: 0.5 },
    extensions,
  });
  file.mesh(file.solid({ material: 0 }));
  file.json.nodes = [
    { children: [1], translation: [1.5, 0, 0] },
    { mesh: 0, rotation: [0, 0.6, 0, 0.8], scale: [1, 2, -1] },
  ];
  file.json.asset.copyright = '© Someone';
  return file;
}

const clean = await readModel(sample().glb());
const text = sample().gltf().toString();

test.each([
  ['plain text', Buffer.from(text)],
  ['a byte-order mark and CRLF', Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
  ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['Windows-1252', Buffer.from(text, 'latin1')],
  ['comments and trailing commas', Buffer.from(`// mine\n${text.replace(/\n\}$/, ', /* end */}')}`)],
  ['quoted numbers', Buffer.from(text.replace(/(?<= )(-?[\d.]+)(?=,?\n)/g, '"$1"'))],
  ['nulls for absent keys', Buffer.from(text.replace('"mesh"', '"skin": null, "matrix": null, "mesh"'))],
  ['zeros as padding', sample().glb('\0')],
  ['bytes after its end', Buffer.concat([sample().glb(), Buffer.from('\r\n')])],
  ['an odd address in memory', Buffer.concat([Buffer.alloc(1), sample().glb()]).subarray(1)],
])('a file with %s reads as a clean one', async (_, bytes) => {
  expect(clean.model.copyright).toBe('© Someone');
  expect(await readModel(bytes)).toEqual(clean);
});

test.each([
  ['my%20data/%E5%AE%B6.bin', 'my data/家.bin'],
  ['my data\\家.bin', 'my data/家.bin'],
  ['100%.bin', '100%.bin'],
  ['a%20b.bin', 'a%20b.bin'],
  ['../up.bin', '../up.bin'],
  ['ä.bin', 'a\u0308.bin'],
  ['C:\\Users\\me\\data.bin', 'data.bin'],
  ['file:///home/me/data.bin', 'data.bin'],
  ['%2Fhome%2Fme%2Fdata.bin', 'data.bin'],
])('the URI %s finds the file %s', async (uri, path) => {
  const file = sample();
  expect(await readModel(file.gltf(uri), folder({ [path]: file.binary }))).toEqual(clean);
});

test('a missing buffer is an error that names it', async () => {
  await expectRefusal(readModel(sample().gltf('my%20data.bin'), folder({})), 'FILE_NOT_FOUND', /"my data.bin"/);
  await expectRefusal(readModel(sample().gltf('data.bin')), 'FILE_NOT_FOUND', /"data.bin"/);
});

test.each(['https://models.invalid/a.bin', ' HTTP://models.invalid/a.bin', 'http%3A//models.invalid/a.bin'])(
  'the address "%s" is refused and never passed on',
  async (uri) => {
    const files = folder({});
    await expectRefusal(readModel(sample().gltf(uri), files), 'UNSUPPORTED', /never fetched/);
    const file = sample();
    file.json.images[0] = { uri };
    await expectRefusal(readModel(file.glb(), files), 'UNSUPPORTED', /images\[0\].uri/);
    expect(files.asked).toEqual([]);
  },
);

test.each([
  ['', /empty/],
  ['Kaydara FBX Binary', /not a glTF model/],
  ['version https://git-lfs.github.com/spec/v1', /git lfs pull/],
  ['{"nodes": {}}', /no "asset"/],
  ['{\n "asset": {}\n "nodes": []}', /line 3, column 2: comma expected/],
  [`{"a":${'['.repeat(50_000)}`, /damaged/],
])('a file that is no model is refused (%#)', (content, message) =>
  expectRefusal(readModel(Buffer.from(content)), 'INVALID_FILE', message),
);

const manyCopies = (file) => {
  const TRANSLATION = file.push('accessors', { componentType: 5126, type: 'VEC3', count: 1e9 });
  file.json.nodes[1].extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION } } };
};
const manyZeros = (file) => {
  file.json.meshes[0].primitives[0].attributes._BIG = file.push('accessors', {
    componentType: 5126,
    type: 'VEC4',
    count: 1e9,
  });
};

test.each([
  ['version 1', ({ json }) => Object.assign(json.asset, { version: '1.0' }), 'UNSUPPORTED', /"1.0"/],
  [
    'an unknown extension',
    ({ json }) => Object.assign(json, { extensionsRequired: ['ACME_x'] }),
    'UNSUPPORTED',
    /ACME_x/,
  ],
  ['a cycle', ({ json }) => Object.assign(json.nodes[1], { children: [0] }), 'INVALID_FILE', /cycle/],
  ['two parents', ({ json }) => json.nodes.push({ children: [1] }), 'INVALID_FILE', /only one parent/],
  [
    'a missing mesh',
    ({ json }) => Object.assign(json.nodes[1], { mesh: 4 }),
    'INVALID_FILE',
    /nodes\[1\].mesh is 4.*0 to 0/,
  ],
  ['a decimal comma', ({ json }) => json.nodes[0].translation.fill('1,5'), 'INVALID_FILE', /translation\[0\] is "1,5"/],
  ['a missing vertex', ({ json }) => Object.assign(json.accessors[0], { count: 3 }), 'INVALID_FILE', /uses vertex 3/],
  [
    'a long accessor',
    ({ json }) => Object.assign(json.accessors[0], { count: 1e12 }),
    'INVALID_FILE',
    /accessors\[0\] needs/,
  ],
  ['a long view', ({ json }) => Object.assign(json.bufferViews[1], { byteLength: 1e4 }), 'INVALID_FILE', /cut short/],
  [
    'no positions',
    ({ json }) => Object.assign(json.accessors[0], { bufferView: null }),
    'INVALID_FILE',
    /no positions/,
  ],
  [
    'an overflow',
    ({ json }) => json.nodes.map((node) => Object.assign(node, { scale: [1e300, 1, 1e300] })),
    'INVALID_FILE',
    /not finite/,
  ],
  ['a vertex too far out', ({ json }) => json.nodes[0].translation.fill(1e12), 'LIMIT_EXCEEDED', /from the origin/],
  ['too many instances', manyCopies, 'LIMIT_EXCEEDED', /4,000,000,000 triangles/],
  ['too much data', manyZeros, 'LIMIT_EXCEEDED', /decoded data/],
])('%s is refused', (_, change, code, message) => {
  const file = sample();
  change(file);
  return expectRefusal(readModel(file.glb()), code, message);
});

async function compressed(Extension) {
  const document = await parseDocument(sample().glb());
  document.createExtension(Extension).setRequired(true);
  return io.writeBinary(document);
}

/** A damaged file must be refused in words, or read to something that writes out valid. Returns whether it was read. */
async function survives(bytes) {
  try {
    await readModel(bytes);
  } catch (error) {
    if (error instanceof WorldloomError) return false;
    throw error;
  }
  await rewrite(bytes);
  return true;
}

const ROUNDS = Number(process.env.WORLDLOOM_FUZZ_ROUNDS ?? 150);

test.each([
  ['GLB', 1, async () => sample().glb()],
  ['glTF', 2, async () => sample().gltf()],
  ['Draco', 3, () => compressed(KHRDracoMeshCompression)],
  ['meshopt', 4, () => compressed(EXTMeshoptCompression)],
])('%s cut short or with changed bytes, seed %i', async (_, seed, make) => {
  const bytes = await make();
  const random = new Random(seed);
  const outcomes = new Set();
  for (let round = 0; round < ROUNDS; round++) {
    expect(await survives(bytes.subarray(0, random.integer(0, bytes.length - 1)))).toBe(false);
    const changed = new Uint8Array(bytes);
    // Half the rounds aim at the end, where the binary data is.
    const start = round % 2 ? 0 : bytes.length - 300;
    for (let left = random.integer(1, 3); left > 0; left--)
      changed[random.integer(start, bytes.length - 1)] = random.integer(0, 255);
    outcomes.add(await survives(changed));
  }
  expect(outcomes.size).toBe(2);
});

test('JSON with values of the wrong kind, seed 5', async () => {
  const random = new Random(5);
  const values = [
    null,
    true,
    -1,
    0,
    1,
    2,
    0.5,
    1e9,
    1e300,
    '',
    'constructor',
    [],
    [0],
    [[]],
    [1, 2, 3],
    {},
    { index: 0 },
  ];
  const placesIn = (owner) =>
    Object.keys(owner).flatMap((key) => [
      [owner, key],
      ...(typeof owner[key] === 'object' ? placesIn(owner[key]) : []),
    ]);
  const outcomes = new Set();
  for (let round = 0; round < ROUNDS * 5; round++) {
    const file = sample();
    const moves = () => file.accessor(floats(1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2, 3), 3);
    const [primitive] = file.json.meshes[0].primitives;
    primitive.targets = [{ POSITION: moves() }];
    primitive.attributes.JOINTS_0 = file.accessor(new Uint8Array(16), 4);
    primitive.attributes.WEIGHTS_0 = file.accessor(new Float32Array(16).fill(0.25), 4);
    file.push('skins', { joints: [0] });
    Object.assign(file.json.nodes[0], { mesh: 0, skin: 0, weights: [0.5] });
    file.json.nodes[1].extensions = { EXT_mesh_gpu_instancing: { attributes: { SCALE: moves() } } };
    file.json.accessors[0].sparse = {
      count: 1,
      indices: { bufferView: 5, componentType: 5123 },
      values: { bufferView: 2 },
    };
    const places = placesIn(file.json);
    const [owner, key] = places[random.integer(0, places.length - 1)];
    owner[key] = values[random.integer(0, values.length - 1)];
    outcomes.add(await survives(file.glb()));
  }
  expect(outcomes.size).toBe(2);
});
