import { encode } from 'fast-png';
import { describe, expect, it } from 'vitest';
import { buildWorld, loadWorld } from 'worldloom';
import { readModel, writeBlockEdits } from 'worldloom/io';
import { joined } from '../support/glb.js';
import { memoryFiles } from '../support/sample-files.js';
import { facesOfMesh } from './faces.js';

const hills = { type: 'noise', wavelength: 120, amplitude: 20 };
const load = (params = {}, files = {}) =>
  loadWorld(
    {
      nodes: { hills, it: { type: 'voxels', height: 'hills', chunkSize: 8, detailLevels: 3, ...params } },
      output: 'it',
    },
    { readFile: memoryFiles(files) },
  );
const tilesOf = ({ output }, box) => output.roots(box).flatMap(output.children).flatMap(output.children);
const BOX = [-32, -32, 32, 32];

describe('the voxels node', () => {
  it('changes the keys of just the tiles that an edit reaches', async () => {
    const world = await load({ caves: false });
    const y = world.heightAt(7.5, 3.5);
    const edited = world.edit([{ dig: { min: [7, y - 1, 3], max: [8, y, 4] } }]);
    expect([edited.heightAt(7.5, 3.5) < y, world.heightAt(7.5, 3.5)]).toEqual([true, y]);
    const changed = tilesOf(world, BOX).filter((tile) => world.output.tileKey(tile) !== edited.output.tileKey(tile));
    expect(changed.map(({ x, z }) => [x, z])).toEqual([
      [0, 0],
      [1, 0],
    ]);
    expect(() => world.edit([{ fill: { center: [0, 0, 0], radius: 2, material: 'stoen' } }])).toThrow(/"stone"/);
  });

  it('covers what a document fills far above the ground, at every level', async () => {
    const world = await load({ fills: [{ block: 'lamp', from: [1, 900, 1] }] });
    const [root] = world.output.roots([0, 0, 1, 1]);
    const [tile] = tilesOf(world, [0, 0, 1, 1]);
    const faces = world.output.content(tile).meshes.flatMap(({ mesh }) => facesOfMesh(mesh));
    expect([root.extent.max[1] >= 901, faces.filter(({ cell }) => cell[1] === 900).length]).toEqual([true, 6]);
  });

  it('closes the step between two levels with its seams', async () => {
    const { output } = await load({ caves: false, trees: [], plants: [], height: 'hills' });
    const [middle] = output.children(output.roots([32, 0, 33, 1])[0]);
    const fine = tilesOf({ output }, [0, 0, 1, 1]).find(({ x, z }) => x === 3 && z === 0);
    // The heights on either side of x = 32 must be joined by a wall that faces the lower one.
    const sides = [
      [fine, 31, 1],
      [middle, 32, 0],
    ].map(([tile, x, side]) => {
      const { meshes, seams } = output.content(tile, { seams: true });
      const faces = [...meshes, ...seams.filter((seam) => seam.side === side)].flatMap(({ mesh }) => facesOfMesh(mesh));
      return faces.filter(({ cell, face }) => cell[0] === x && (face === 2 || face === (side ^ 1)));
    });
    let steps = 0;
    for (let z = 0; z < 8; z++) {
      const columns = sides.map((faces) => faces.filter(({ cell }) => cell[2] === z));
      const tops = columns.map((faces) => faces.find(({ face }) => face === 2).cell[1]);
      const wall = columns[Number(tops[1] > tops[0])].filter(({ face }) => face !== 2).map(({ cell }) => cell[1]);
      for (let y = Math.min(...tops) + 1; y <= Math.max(...tops); y++, steps++) expect(wall).toContain(y);
    }
    expect(steps).toBeGreaterThan(0);
  });

  it('draws a block of its own as a pattern or as an asset', async () => {
    const blocks = [
      { name: 'grass', texture: { top: 'bricks', side: 'bark' } },
      { name: 'crate', asset: 'cube', role: 'prop' },
    ];
    const it = {
      type: 'voxels',
      height: 0,
      chunkSize: 8,
      detailLevels: 1,
      blocks,
      trees: [],
      plants: [{ block: 'crate' }],
    };
    const { output } = await loadWorld({ nodes: { cube: { type: 'box' }, it } });
    const { meshes, instances } = output.content(output.roots([0, 0, 1, 1])[0]);
    expect(meshes[0].mesh.groups.map(({ material }) => material.name)).toContain('bricks');
    expect(instances.map(({ role, asset }) => [role, asset.name])).toEqual([['prop', 'cube']]);
  });

  it("keeps a saved edit of the document's fills, and does not save the fills themselves", async () => {
    const fills = [{ block: 'gold', from: [14, 200, 0], to: [17, 200, 0] }];
    const row = ({ output }) => [13, 14, 15, 16, 17].map((x) => output.blockWorld().get([x, 200, 0])).join(' ');
    const world = await load({ fills });
    const blocks = world.output.blockWorld();
    expect(blocks.edits().pages).toEqual([]);
    blocks.set([13, 200, 0], 'lamp');
    blocks.set([15, 200, 0], 'air');
    const save = writeBlockEdits(blocks.edits(), world);
    const again = await load({ fills, edits: 'save' }, { save });
    expect([row(world), row(again)]).toEqual(['air gold gold gold gold', 'lamp gold air gold gold']);
    expect(writeBlockEdits(again.output.blockWorld().edits(), again)).toEqual(save);
    expect(row(await load({ edits: 'save' }, { save }))).toBe('lamp air air air air');
  });

  it('puts a texture file in the glTF, once across every span of blocks', async () => {
    const png = encode({ width: 1, height: 1, data: Uint8Array.of(9, 8, 7, 255) });
    const blocks = [{ name: 'grass', texture: { top: { file: 'lawn.png', span: 4 }, side: 'turf' } }];
    const lawn = { height: 0, trees: [], plants: [], caves: false, ores: [], layers: [{ block: 'grass' }], blocks };
    const { chunks } = await buildWorld(await load(lawn, { 'lawn.png': png }), { window: [0, 0, 8, 8] });
    const [mesh] = (await readModel(joined(chunks))).model.meshes;
    expect(mesh.groups.map(({ material }) => [...material.textures[0].bytes])).toEqual([[...png]]);
    const uvs = mesh.attributes.TEXCOORD_0.values.filter((_, at) => at % 2 === 0);
    expect(Math.max(...uvs) - Math.min(...uvs)).toBe(8 / 4);
    await expect(load(lawn, { 'lawn.png': png.subarray(0, 30) })).rejects.toThrow(/blocks\[0\]\.texture: lawn\.png/);
  });

  it.each([
    [{ layers: [{ block: 'gras' }] }, /layers\[0\]\.block.*Did you mean "grass"/s],
    [{ stamps: [{ at: [0, 0] }] }, /either a file or some boxes/],
    [{ fills: [{ block: 'lava', from: [0, 0, 0] }] }, /no block type/],
  ])('points at bad input: %#', async (params, message) => {
    await expect(load(params)).rejects.toThrow(message);
  });
});
