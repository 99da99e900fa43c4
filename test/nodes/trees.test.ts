import { expect, test } from 'vitest';
import { loadWorld } from '../../src/index.js';

test.each([
  ['oak', 11],
  ['pine', 15],
])('each %s is life size, gets lighter by level, and repeats no face', async (type, height) => {
  const variants = (await loadWorld({ seed: 4, nodes: { it: { type } } })).value('it', 'asset').variants();
  expect(new Set(variants.map((asset) => asset.extent.max.join())).size).toBe(5);
  for (const { extent, levels } of variants) {
    expect([extent.min[1], extent.max[1] / height]).toEqual([0, expect.closeTo(1, 0)]);
    const counts = levels.map(([mesh]) => mesh.indices.length);
    expect(counts).toEqual(counts.toSorted((a, b) => b - a));
    // Blender drops such a face, and then draws the whole tree black.
    for (const [{ positions, indices }] of levels) {
      const corner = (at) => positions.subarray(3 * indices[at], 3 * indices[at] + 3).join();
      const faces = Array.from({ length: indices.length / 3 }, (_, face) =>
        [0, 1, 2]
          .map((k) => corner(3 * face + k))
          .sort()
          .join(' '),
      );
      expect(new Set(faces).size).toBe(faces.length);
    }
  }
});
