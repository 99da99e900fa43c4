import { BoxGeometry, IcosahedronGeometry, Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { ChunkWriter } from '../../src/masonry/bricks/chunk-writer.js';
import { listBricks } from '../../src/masonry/bricks/list.js';
import { brickMesh } from '../../src/masonry/meshes/brick-mesh.js';
import { cheapMesh, colliderMesh } from '../../src/masonry/meshes/cheap-mesh.js';
import { fitBrick } from '../../src/masonry/meshes/fit-brick.js';
import { masonryLook } from '../../src/masonry/meshes/look.js';
import { about } from '../../src/masonry/rotations.js';
import { extentOf } from '../../src/values/mesh.js';
import { attributeOf, measure, trianglesOf, worstNormal } from '../solid/measure.js';

function lay(rows, bed = {}) {
  const writer = new ChunkWriter();
  writer.begin({ id: 'bed', origin: [1e6, 20, -3e6], rotation: about([0, 1, 0], 37), ...bed });
  for (const row of rows)
    writer.row({ seed: 5, color: 6, form: 'brick', from: 0, to: 1, y: 0, height: 0.3, offset: 0, depth: 0.5, ...row });
  return writer.finish();
}

const asMesh = ({ attributes, index }, normals = true) => ({
  origin: [4, 5, 6],
  positions: attributes.position.array,
  indices: index?.array ?? Uint16Array.from({ length: attributes.position.count }, (_, at) => at),
  attributes: normals ? { NORMAL: { size: 3, values: attributes.normal.array } } : {},
  groups: [],
});
const atlas = { mimeType: 'image/png', bytes: new Uint8Array(4) };

describe('merged bricks', () => {
  it.each([
    [0.62, 0.3, 0.5],
    [4, 0.2, 0.2],
    [0.3, 0.03, 0.4],
  ])('bevel a brick of %f by %f by %f m by 3.3 cm, or a third of a side', (to, height, depth) => {
    const mesh = brickMesh(lay([{ to, height, depth }]));
    const [a, b, c] = [to, height, depth].map((side) => Math.min(0.033, side / 3));
    const edges = 2 * (b * c * (to - 2 * a) + a * c * (height - 2 * b) + a * b * (depth - 2 * c));
    const { faults, euler, volume } = measure(trianglesOf(mesh));
    expect([mesh.positions.length / 3, mesh.indices.length / 3, faults, euler]).toEqual([24, 44, 0, 2]);
    expect(volume / (to * height * depth - edges - (20 / 3) * a * b * c)).toBeCloseTo(1, 2);
    expect(worstNormal(mesh)).toBeGreaterThan(0.25);
  });

  it('fill the boxes that the generator lists, far from the origin', () => {
    const chunks = lay([{ to: 9, pitch: 0.6 }], { roll: 30, unevenness: 0.4, relief: 0.02 });
    const mesh = brickMesh(chunks);
    const bricks = listBricks(chunks);
    expect(mesh.positions.length).toBe(72 * bricks.length);
    for (const [row, { center, rotation, halfExtents }] of bricks.entries()) {
      const own = Array.from({ length: 24 }, (_, vertex) =>
        new Vector3()
          .fromArray(mesh.positions, 72 * row + 3 * vertex)
          .add(new Vector3(...mesh.origin).sub(new Vector3(...center)))
          .applyQuaternion(new Quaternion(...rotation).invert())
          .toArray(),
      );
      for (const axis of [0, 1, 2])
        expect(Math.max(...own.map((point) => Math.abs(point[axis])))).toBeCloseTo(halfExtents[axis], 5);
    }
  });

  it('vary each brick about its colour, and keep glass apart', () => {
    const look = masonryLook({ palette: { rose: '#ff0000' } });
    const mesh = brickMesh(lay([{ form: 'glass' }, { to: 30, pitch: 0.6 }]), { look });
    expect(mesh.groups.map(({ count, material }) => [material.name, count / 3])).toEqual([
      ['masonry', 50 * 44],
      ['glass', 12],
    ]);
    const colors = attributeOf(mesh, 'COLOR_0').flat();
    expect(colors.every(([red, green, blue]) => red > 180 && green === 0 && blue === 0)).toBe(true);
    expect(new Set(colors.map(String)).size).toBeGreaterThan(10);
  });

  it('keep to their cell of an atlas', () => {
    const mesh = brickMesh(lay([{}]), { look: masonryLook({ atlas }) });
    const cells = attributeOf(mesh, 'TEXCOORD_0').flatMap((uvs) => uvs.map((uv) => `${uv.map((code) => code >> 14)}`));
    expect(new Set(cells)).toEqual(new Set(['2,1']));
    expect(mesh.groups[0].material.textures).toEqual([atlas]);
  });

  it.each([true, false])("take a user's shape for bricks alone (normals: %s)", (normals) => {
    const model = asMesh(new IcosahedronGeometry(7).scale(1, 3, 0.2), normals);
    const look = masonryLook({ brick: fitBrick([model]) });
    const mesh = brickMesh(lay([{}], { rotation: undefined }), { look });
    const { min, max } = extentOf([mesh]);
    for (const [axis, side] of [1, 0.3, 0.5].entries()) expect(max[axis] - min[axis]).toBeCloseTo(side, 3);
    expect([mesh.indices.length / 3, measure(trianglesOf(mesh)).faults]).toEqual([20, 0]);
    expect(worstNormal(mesh)).toBeGreaterThan(0.999);
    expect(brickMesh(lay([{ form: 'tile' }]), { look }).indices.length / 3).toBe(44);
  });

  it('refuse a flat or heavy brick, a bad palette and too many triangles', () => {
    expect(() => fitBrick([asMesh(new BoxGeometry(1, 0, 1))])).toThrow(/flat or empty/);
    expect(() => fitBrick([asMesh(new IcosahedronGeometry(1, 12))])).toThrow(/triangles in one brick/);
    expect(() => masonryLook({ palette: ['red'] })).toThrow(/palette.0 is "red"/);
    expect(() => masonryLook({ palette: { slat: '#000000' } })).toThrow(/slate/);
    expect(() => masonryLook({ palette: Array(17).fill('#000000') })).toThrow(/16 colours at most/);
    expect(() => brickMesh(Array(50_000).fill(lay([{ to: 9, pitch: 0.6 }])[0]))).toThrow(/--lod 1/);
  });
});

describe('blocks and sheets', () => {
  const block = { center: [5, 1, 9], rotation: about([0, 1, 0], 20), halfExtents: [2, 1, 0.5], color: 1 };
  const sheet = { color: 8, triangles: Float64Array.of(0, 4, 0, 0, 4, 2, 3, 4, 0) };
  const door = { ...block, center: [20, 1, 9], halfExtents: [1, 1, 0.1], passable: true };
  const part = { blocks: [block, door], sheets: [sheet, { ...sheet, indoors: true }] };

  it('are drawn with doors and without floors', () => {
    const mesh = cheapMesh([part]);
    expect(measure(trianglesOf(mesh)).area).toBeCloseTo(28 + 9.6 + 3, 4);
    expect(worstNormal(mesh)).toBeGreaterThan(0.999);
  });

  it('collide with floors and without doors', () => {
    expect(measure(trianglesOf(colliderMesh([part]))).area).toBeCloseTo(28 + 3 + 3, 4);
    expect(measure(trianglesOf(colliderMesh([{ blocks: [block], sheets: [] }])))).toMatchObject({
      faults: 0,
      volume: expect.closeTo(8, 4),
    });
  });
});
