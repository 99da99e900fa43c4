import { fileURLToPath } from 'node:url';

export const EXAMPLES = fileURLToPath(new URL('../../examples', import.meta.url));
export const SCHEMA = fileURLToPath(new URL('../schema.json', import.meta.url));
