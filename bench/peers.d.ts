// Types for the peers that ship none.

declare module 'fast-2d-poisson-disk-sampling' {
  export default class PoissonSampler {
    constructor(options: { shape: [number, number]; radius: number; tries: number }, random: () => number);
    fill(): [number, number][];
  }
}
