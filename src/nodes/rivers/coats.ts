import { hexColor } from '../../math/color.js';
import type { Seed } from '../../math/hash.js';
import { smoothstep } from '../../math/scalar.js';
import { sampleNoise } from '../../noise/index.js';
import { eachNearWater } from '../../rivers/beds.js';
import type { WaterIndex } from '../../rivers/water-index.js';
import type { GroundPatch } from '../../values/land.js';
import type { Coat } from '../../values/works.js';

/** Lush grass on the banks, and gravel on the bed and in bars beside it. */
export function bankCoats(
  index: () => WaterIndex,
  options: { seaLevel: number; lushness: number; seed: Seed },
): Coat[] {
  const { seaLevel, lushness, seed } = options;
  const amountsOf = ({ lattice, heights, normals }: GroundPatch): Float32Array[] => {
    const water = index();
    const amounts: Float32Array[] = [];
    let patches: Float32Array;
    eachNearWater(water, lattice, Infinity, (sample) => {
      if (amounts.length === 0) {
        amounts.push(new Float32Array(heights.length), new Float32Array(heights.length));
        patches = sampleNoise(lattice, { seed, wavelength: 14 * water.diagonal, octaves: 2, amplitude: 1 });
      }
      const { edge, width, bank, diagonal } = water;
      const gentle = smoothstep(0.7, 0.85, normals[3 * sample + 1]);
      // The sea has its own beaches.
      const inland = smoothstep(0, 1.5, heights[sample] - seaLevel);
      const bar = width * (0.4 * patches[sample] - 0.03);
      const nearness = 1 - smoothstep(0, bank + diagonal, edge);
      amounts[0][sample] = lushness * inland * gentle * nearness * Math.min(1 - 0.3 * patches[sample], 1);
      amounts[1][sample] = inland * (1 - smoothstep(bar - 0.3 * diagonal, bar + 0.5 * diagonal, edge));
    });
    return amounts;
  };
  const known = new WeakMap<GroundPatch, Float32Array[]>();
  const amounts = (patch: GroundPatch): Float32Array[] => {
    if (!known.has(patch)) known.set(patch, amountsOf(patch));
    return known.get(patch) as Float32Array[];
  };
  return [
    { name: 'lush', color: hexColor('#4f8a3a'), amount: (patch) => amounts(patch)[0] },
    { name: 'gravel', color: hexColor('#9c937a'), amount: (patch) => amounts(patch)[1] },
  ];
}
