const hills = { type: 'noise', wavelength: 90, amplitude: 14 };
const hut = { boxes: [{ block: 'planks', from: [0, 0, 0], to: [3, 2, 2] }], spacing: 24 };

export const CASES = {
  voxels: [
    {
      nodes: {
        hills,
        it: {
          type: 'voxels',
          height: 'hills',
          voxelSize: 7.3,
          chunkSize: 12,
          seaLevel: -3,
          detailLevels: 2,
          stamps: [hut],
        },
      },
    },
  ],
};
