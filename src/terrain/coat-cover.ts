import type { Cover, GroundPatch } from '../values/land.js';
import type { Coat } from '../values/works.js';

/** The cover with coats laid over it in order. A coat that is named as a kind already there adds to its share. */
export function coatCover(cover: Cover, coats: readonly Coat[]): Cover {
  const kinds = [...cover.kinds];
  const slots = coats.map(({ name, color }) => {
    const known = kinds.findIndex((kind) => kind.name === name);
    return known >= 0 ? known : kinds.push({ name, color }) - 1;
  });
  const eachCoat = (patch: GroundPatch, lay: (amount: Float32Array, index: number) => void): void => {
    for (const [index, coat] of coats.entries()) {
      const amount = coat.amount(patch);
      if (amount) lay(amount, index);
    }
  };
  return {
    kinds,
    weights(patch) {
      const shares = cover.weights(patch);
      while (shares.length < kinds.length) shares.push(new Float32Array(patch.heights.length));
      eachCoat(patch, (amount, index) => {
        for (const share of shares) for (let at = 0; at < amount.length; at++) share[at] *= 1 - amount[at];
        for (let at = 0; at < amount.length; at++) shares[slots[index]][at] += amount[at];
      });
      return shares;
    },
    colors(patch) {
      const colors = cover.colors(patch);
      eachCoat(patch, (amount, index) => {
        const { color } = coats[index];
        for (let at = 0; at < amount.length; at++) {
          if (amount[at] === 0) continue;
          for (let channel = 0; channel < 3; channel++)
            colors[3 * at + channel] += amount[at] * (color[channel] - colors[3 * at + channel]);
        }
      });
      return colors;
    },
  };
}
