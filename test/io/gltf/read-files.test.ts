import { expect, test } from 'vitest';
import { readModel } from '../../../src/io/gltf/index.js';
import { expectRefusal, FileBuilder, folder, png } from './fixtures.js';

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
