// The tests' own, so that a fault in the library's cannot hide itself.

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
