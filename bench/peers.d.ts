// Types for the peers that ship none.

declare module 'fast-2d-poisson-disk-sampling' {
  export default class PoissonSampler {
    constructor(options: { shape: [number, number]; radius: number; tries: number }, random: () => number);
    fill(): [number, number][];
  }
}

declare module 'lindenmayer' {
  export default class LSystem {
    constructor(options: { axiom: string; productions: Record<string, string> });
    iterate(steps: number): string;
  }
}
