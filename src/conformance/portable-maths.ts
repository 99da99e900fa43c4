const ENGINE_DEPENDENT =
  'acos acosh asin asinh atan atan2 atanh cbrt cos cosh exp expm1 hypot log log10 log1p log2 pow random sin sinh tan tanh';

/** Runs `body` with every function of Math that can differ between engines or runs made to throw. */
export async function withPortableMaths<Result>(body: () => Promise<Result>): Promise<Result> {
  const maths = Math as unknown as Record<string, unknown>;
  const originals = ENGINE_DEPENDENT.split(' ').map((name) => [name, maths[name]] as const);
  for (const [name] of originals) {
    maths[name] = (): never => {
      throw new Error(`it calls Math.${name}, which differs between engines or runs; use worldloom/math`);
    };
  }
  try {
    return await body();
  } finally {
    for (const [name, original] of originals) maths[name] = original;
  }
}
