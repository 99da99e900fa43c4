import { shape } from './parts.js';

export const CASES = {
  oak: [shape({ type: 'oak', height: 9, variants: 2 })],
  pine: [shape({ type: 'pine', height: 9, variants: 2 })],
};
