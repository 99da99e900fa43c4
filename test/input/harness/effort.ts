// How much is tried. `npm run sweep:input` sets WORLDLOOM_INPUT_SEEDS.

const given = process.env.WORLDLOOM_INPUT_SEEDS;

export const IS_SWEEP = given !== undefined;
export const SEEDS = (given ?? '0').split(',').map(Number);
/** Of the rounds that a format asks for. */
export const SHARE_OF_ROUNDS = IS_SWEEP ? 1 : 0.25;

/** What docs/limits.md says a refusal may cost. Only the sweep holds it to its time. */
export const PROMISE = { seconds: IS_SWEEP ? 2 : Infinity, bytes: 200e6 };
/** CPU seconds after which a case has hung. */
export const HANG_SECONDS = IS_SWEEP ? 6 : 30;
export const TIMEOUT = IS_SWEEP ? 24 * 3_600_000 : undefined;
