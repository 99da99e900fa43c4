export const CASES = {};
