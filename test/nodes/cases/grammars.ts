import { shape } from './parts.js';

const shrub = {
  type: 'lsystem',
  rules: [
    'axiom: A(1)[+~]',
    'A(s) -> F(s*size)[&A(s*0.7)]/(120)[&~A(s*0.6)] : 0.7',
    "A(s) -> F(s)'{-f+f+f-|-f+f+f}/(random(90))A(s*0.8) : 0.3",
    'F(x) < A(s) : s < 0.65 -> ~',
  ],
  constants: { size: 2.5 },
  steps: 2,
  detailLevels: 2,
  wobble: 5,
  tipLeaves: true,
  variants: 2,
};

export const CASES = {
  lsystem: [shape(shrub), shape({ type: 'lsystem', rules: 'F--F--F\nF -> F+F--F+F', angle: 60, steps: 1, height: 4 })],
  fern: [shape({ type: 'fern', height: 0.9, variants: 1 })],
  grass: [shape({ type: 'grass', height: 0.3, variants: 1 })],
  flowers: [shape({ type: 'flowers', height: 0.6, variants: 1 })],
};
