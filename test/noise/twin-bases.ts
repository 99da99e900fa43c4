// The bases, one sample at a time, rounding to f32 after each operation. Each takes an octave's hash and its grid
// coordinates. Where the kernel selects with masks and steps its hashes, these sort and hash each grid point afresh.
export const f32 = Math.fround;
export const add = (a, b) => f32(a + b);
export const sub = (a, b) => f32(a - b);
export const mul = (a, b) => f32(a * b);
export const lerp = (from, to, amount) => add(from, mul(sub(to, from), amount));
const dot = (a, b) => a.map((value, axis) => mul(value, b[axis])).reduce(add);

const PER_DRAW = 2 ** -31;
const MULTIPLIERS = [0x7feb352d, 0x846ca68b, 0x2c1b3c6d, 0x297a2d39];
const ROOT_THIRD = f32(Math.sqrt(1 / 3));
const ROOT_SIXTH = f32(Math.sqrt(1 / 6));

function split(coordinates) {
  const nearest = coordinates.map((value) => {
    const rounded = Math.round(value);
    return rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
  });
  return { cell: nearest, rest: coordinates.map((value, axis) => f32(value - nearest[axis])) };
}

function hashPoint(seed, cell, step) {
  const [u, v, w = 0] = cell.map((index, axis) => index + step[axis]);
  const word = (((Math.imul(u, 0x9e3779b1) + seed) ^ Math.imul(v, 0x85ebca77)) + Math.imul(w, 0xc2b2ae3d)) | 0;
  return word ^ (word >>> 15);
}

const draw = (hash, which) => f32(Math.imul(hash, MULTIPLIERS[which]));
const slope = (hash, offset) =>
  dot(
    offset.map((_, axis) => draw(hash, axis)),
    offset,
  );

function widen(value, times) {
  return times === 0 ? value : widen(mul(value, sub(1.5, mul(mul(value, value), 0.5))), times - 1);
}

function simplex2(seed, coordinates) {
  const { cell, rest } = split(coordinates);
  const along = mul(add(rest[0], rest[1]), ROOT_THIRD);
  const across = sub(rest[0], rest[1]);
  const bump = (step, p, q) => {
    const room = Math.max(sub(sub(1, mul(q, q)), mul(p, p)), 0);
    return mul(mul(mul(room, room), mul(room, room)), slope(hashPoint(seed, cell, step), [p, q]));
  };
  const ends = add(bump([0, 0], add(along, ROOT_THIRD), across), bump([1, 1], sub(along, ROOT_THIRD), across));
  const apex = across < 0 ? bump([0, 1], along, add(across, 1)) : bump([1, 0], along, sub(across, 1));
  return widen(mul(add(ends, apex), f32(3.197) * PER_DRAW), 1);
}

function simplex3(seed, coordinates) {
  const { cell, rest } = split(coordinates);
  const [u, v, w] = rest;
  const along = mul(sub(add(u, v), add(w, w)), ROOT_THIRD);
  const across = sub(u, v);
  const up = mul(add(add(u, v), w), ROOT_SIXTH);
  const bump = (step, p) => {
    const q = add(across, step[1] - step[0]);
    const h = add(up, mul(1.5 - step[0] - step[1] - step[2], ROOT_SIXTH));
    const room = Math.max(sub(sub(1, dot([p, q], [p, q])), mul(h, h)), 0);
    return mul(mul(mul(room, room), room), slope(hashPoint(seed, cell, step), [p, q, h]));
  };
  const [largest, , smallest] = [0, 1, 2].sort((a, b) => rest[b] - rest[a]);
  const first = [0, 1, 2].map((axis) => (axis === largest ? 1 : 0));
  const second = [0, 1, 2].map((axis) => (axis === smallest ? 0 : 1));
  const wStep = f32(Math.sqrt(3));
  const bumps = [
    bump([0, 0, 0], along),
    bump([1, 1, 1], along),
    bump(first, add(sub(along, ROOT_THIRD), first[2] * wStep)),
    bump(second, sub(add(along, ROOT_THIRD), (1 - second[2]) * wStep)),
  ];
  return widen(mul(bumps.reduce(add), f32(2.062) * PER_DRAW), 2);
}

function blendCorners(seed, coordinates, valueAt) {
  const { cell, rest } = split(coordinates);
  const fade = (t) => add(mul(add(mul(sub(mul(mul(t, t), 6), 5), mul(t, t)), 1.875), t), 0.5);
  const blend = (step) => {
    const axis = rest.length - 1 - step.length;
    if (axis >= 0) return lerp(blend([0, ...step]), blend([1, ...step]), fade(rest[axis]));
    return valueAt(
      hashPoint(seed, cell, step),
      rest.map((t, index) => add(t, 0.5 - step[index])),
    );
  };
  return blend([]);
}

function cellular(seed, coordinates, { cellular: measure = 'distance', jitter = 1 }) {
  const { cell, rest } = split(coordinates);
  const side = rest.length === 2 ? 4 : 3;
  const reach = (side - 1) / 2;
  const sites = Array.from({ length: side ** rest.length }, (_, index) => {
    const step = rest.map((_, axis) => Math.floor(index / side ** axis) % side);
    const hash = hashPoint(seed, cell, step);
    const offset = rest.map((t, axis) =>
      add(sub(step[axis] - reach, t), mul(draw(hash, axis), f32(jitter) * PER_DRAW * 0.5)),
    );
    return { hash, squared: dot(offset, offset) };
  }).sort((a, b) => a.squared - b.squared);
  if (measure === 'cell') return draw(sites[0].hash, 3) * PER_DRAW;
  const [nearest, second] = sites.map((site) => Math.min(f32(Math.sqrt(site.squared)), reach));
  return sub(2 * Math.min(measure === 'edge' ? sub(second, nearest) : nearest, 1), 1);
}

export const TWIN_BASES = {
  simplex: (seed, at) => (at.length === 2 ? simplex2(seed, at) : simplex3(seed, at)),
  perlin: (seed, at) => widen(mul(blendCorners(seed, at, slope), f32(PER_DRAW / (at.length / 2))), at.length),
  value: (seed, at) => blendCorners(seed, at, (hash) => draw(hash, 0)) * PER_DRAW,
  cellular,
};
