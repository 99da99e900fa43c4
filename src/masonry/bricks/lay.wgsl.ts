// The twin of lay.ts, trace.ts and cut.ts: one workgroup to a chunk, and one thread to a run. They change together.

import { SQUARE } from './cut.js';
import {
  BRICK,
  CHUNK,
  CLEARANCE,
  CURVE_STEPS,
  CUTTER,
  MOST_RUNS,
  POSITION_STEPS,
  RUN,
  SIZE_STEPS,
  SLIVER,
  SPARES,
} from './layout.js';

/** The input starts with one of these for each workgroup: the word at which its chunk starts, and its first slot. */
export const ORDER = { chunk: 0, slot: 1, words: 2 } as const;

const READING = /* wgsl */ `
@group(0) @binding(0) var<storage, read> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> bricks: array<u32>;

// The first word of the chunk in the input, and of the run in the chunk.
var<private> chunk: u32;
var<private> run: u32;

fn word(at: u32) -> u32 { return input[chunk + at]; }
fn real(at: u32) -> f32 { return bitcast<f32>(word(at)); }
fn real2(at: u32) -> vec2f { return vec2f(real(at), real(at + 1)); }
fn real3(at: u32) -> vec3f { return vec3f(real2(at), real(at + 2)); }
fn blend(at: u32, share: f32) -> f32 { return real(at) + (real(at + 1) - real(at)) * share; }
`;

const TRACE = /* wgsl */ `
struct Place { at: vec2f, heading: vec2f, depth: f32 }

var<private> lengths: array<f32, ${CURVE_STEPS + 1}>;

fn onCurve(t: f32) -> Place {
  let a = real2(${CHUNK.curve});
  let b = real2(${CHUNK.curve + 2});
  let c = real2(${CHUNK.curve + 4});
  let heading = normalize(a + t * (2 * b + 3 * t * c));
  let aside = vec2f(-heading.y, heading.x) * blend(run + ${RUN.offset}, t);
  return Place(t * (a + t * (b + t * c)) + aside, heading, blend(run + ${RUN.depth}, t));
}

// The pre-pass: a run beside a curve is longer or shorter than the curve.
fn measure() {
  var before = onCurve(0).at;
  for (var index = 1; index <= ${CURVE_STEPS}; index++) {
    let at = onCurve(f32(index) / ${CURVE_STEPS}).at;
    lengths[index] = lengths[index - 1] + max(distance(before, at), 1e-4);
    before = at;
  }
}

fn go(share: f32) -> Place {
  let along = blend(run + ${RUN.from}, share);
  if (word(${CHUNK.curved}) == 0) {
    return Place(vec2f(along, blend(run + ${RUN.offset}, share)), vec2f(1, 0), blend(run + ${RUN.depth}, share));
  }
  let wanted = along * lengths[${CURVE_STEPS}];
  let within = clamp(wanted, 0, lengths[${CURVE_STEPS}]);
  var index = 0;
  while (index < ${CURVE_STEPS - 1} && lengths[index + 1] < within) { index++; }
  var place = onCurve((f32(index) + (within - lengths[index]) / (lengths[index + 1] - lengths[index])) / ${CURVE_STEPS});
  place.at += place.heading * (wanted - within);
  return place;
}
`;

const CUT = /* wgsl */ `
struct Brick { center: vec3f, half: vec3f, turn: vec4f, style: u32, id: u32 }

// The stretch of a brick's length that meets a box. If there is none, it ends before it starts.
fn findCut(brick: Brick, axes: mat3x3f, box: u32) -> vec2f {
  const none = vec2f(1e9, -1e9);
  let boxAxes = mat3x3f(real3(box + ${CUTTER.axes}), real3(box + ${CUTTER.axes + 3}), real3(box + ${CUTTER.axes + 6}));
  let boxHalf = real3(box + ${CUTTER.half});
  let between = real3(box + ${CUTTER.center}) - brick.center;
  var stretch = -none;
  for (var turn = 0; turn < 6; turn++) {
    let axis = select(axes[turn % 3], boxAxes[turn % 3], turn < 3);
    let own = axis * axes;
    let reach = ${CLEARANCE} + dot(boxHalf, abs(axis * boxAxes)) + dot(brick.half.yz, abs(own.yz));
    let apart = dot(axis, between);
    if (abs(own.x) < ${SQUARE}) {
      if (abs(apart) >= reach) { return none; }
      continue;
    }
    let spread = reach / abs(own.x);
    stretch = vec2f(max(stretch.x, apart / own.x - spread), min(stretch.y, apart / own.x + spread));
    if (stretch.x >= stretch.y) { return none; }
  }
  return stretch;
}
`;

/** `rotated(turn, point)` and `axesOf(turn)`, for unit quaternions. */
export const ROTATIONS_WGSL = /* wgsl */ `
fn rotated(turn: vec4f, point: vec3f) -> vec3f {
  let twice = 2 * cross(turn.xyz, point);
  return point + turn.w * twice + cross(turn.xyz, twice);
}

fn axesOf(turn: vec4f) -> mat3x3f {
  return mat3x3f(rotated(turn, vec3f(1, 0, 0)), rotated(turn, vec3f(0, 1, 0)), rotated(turn, vec3f(0, 0, 1)));
}
`;

const LAY = /* wgsl */ `
var<private> spare: u32;

fn scramble(given: u32) -> u32 {
  var h = (given ^ (given >> 16)) * 0x7feb352d;
  h = (h ^ (h >> 15)) * 0x846ca68b;
  return h ^ (h >> 16);
}

fn pack(slot: u32, brick: Brick) {
  let frame = vec4f(real3(${CHUNK.rotation}), real(${CHUNK.rotation + 3}));
  let steps = vec3u(vec3i(floor(rotated(frame, brick.center) * ${POSITION_STEPS} + 0.5)));
  let turn = brick.turn;
  let whole = vec4f(frame.w * turn.xyz + turn.w * frame.xyz + cross(frame.xyz, turn.xyz), frame.w * turn.w - dot(frame.xyz, turn.xyz));
  let size = vec3u(clamp(floor(brick.half * ${2 * SIZE_STEPS} + 0.5), vec3f(1), vec3f(0xffff)));
  let at = ${BRICK.words} * slot;
  for (var axis = 0u; axis < 3; axis++) { bricks[at + axis] = word(${CHUNK.anchor} + axis) + steps[axis]; }
  bricks[at + ${BRICK.rotation}] = pack2x16snorm(whole.xy);
  bricks[at + ${BRICK.rotation + 1}] = pack2x16snorm(whole.zw);
  bricks[at + ${BRICK.size}] = size.x | (size.y << 16);
  bricks[at + ${BRICK.size + 1}] = size.z | (brick.style << 16);
  bricks[at + ${BRICK.id}] = brick.id;
}

// Packs what the run's cutters leave of a brick: the first piece in its own slot, and others in spares.
fn cut(slot: u32, brick: Brick, spareEnd: u32) {
  let axes = axesOf(brick.turn);
  let end = brick.half.x;
  var start = -end;
  var splitter = 0u;
  var placed = false;
  while (start < end) {
    var gap = vec2f(end);
    var next = 0u;
    for (var cutter = 0u; cutter < word(run + ${RUN.cutters}); cutter++) {
      let stretch = findCut(brick, axes, word(word(run + ${RUN.cutterList}) + cutter));
      if (stretch.y > start && stretch.x < gap.x) {
        gap = stretch;
        next = cutter + 1;
      }
    }
    let whole = splitter == 0 && next == 0;
    if ((whole || gap.x - start >= ${SLIVER}) && !(placed && spare == spareEnd)) {
      var piece = brick;
      piece.center += axes[0] * (start + gap.x) / 2;
      piece.half.x = (gap.x - start) / 2;
      piece.id |= select(0, splitter << 10, placed);
      pack(select(slot, spare, placed), piece);
      spare += u32(placed);
      placed = true;
    }
    start = gap.y;
    splitter = next;
  }
}

// The chord between two joints, made long enough to close the wedge on the outside of a bend.
fn brickBetween(start: Place, end: Place, strays: vec3f) -> Brick {
  let roll = real2(${CHUNK.roll});
  let rollCos = roll.x * roll.x - roll.y * roll.y;
  let rollSin = 2 * roll.x * roll.y;
  let height = real(run + ${RUN.height});
  let chord = max(distance(start.at, end.at), 1e-6);
  let along = (end.at - start.at) / chord;
  let depth = (start.depth + end.depth) / 2;
  let across = abs(depth * rollCos) + abs(height * rollSin);
  let bend = abs(start.heading.x * end.heading.y - start.heading.y * end.heading.x);
  let half = vec3f(chord / 2 + across * bend / 4 + real(${CHUNK.overlap}), height / 2, depth / 2);

  let relief = strays.xy * real(${CHUNK.relief});
  let proud = 0.75 * relief.x + 0.25 * relief.y;
  let wobble = strays.z * real(${CHUNK.wobble});
  let middle = (start.at + end.at) / 2 + vec2f(-along.y, along.x) * (proud * rollCos + wobble * rollSin);
  let center = vec3f(middle.x, real(run + ${RUN.y}) + wobble * rollCos - proud * rollSin, middle.y);

  // Its heading, its roll and the slight skew of its relief, as one quaternion.
  let yaw = select(vec2f(1 - along.x, -along.y), vec2f(-along.y, 1 + along.x), along.x > 0);
  let skew = (relief.x - relief.y) / (4 * max(max(chord, depth), 0.1));
  let turn = roll.yxyx * vec4f(yaw.y + yaw.x * skew, yaw.x + yaw.y * skew, yaw.y * skew - yaw.x, yaw.y - yaw.x * skew);
  return Brick(center, half, normalize(turn), 0, 0);
}

@compute @workgroup_size(${MOST_RUNS})
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
  chunk = input[${ORDER.words} * group.x + ${ORDER.chunk}];
  if (index >= word(${CHUNK.runs})) { return; }
  run = ${CHUNK.words} + ${RUN.words} * index;
  let count = word(run + ${RUN.count});
  let cutters = word(run + ${RUN.cutters});
  let slot = input[${ORDER.words} * group.x + ${ORDER.slot}] + word(run + ${RUN.slot});
  spare = slot + count;
  let spareEnd = spare + ${SPARES} * cutters;
  if (word(${CHUNK.curved}) == 1) { measure(); }
  var start = go(0);
  for (var place = 0u; place < count; place++) {
    let shape = scramble(word(run + ${RUN.seed}) + place * 0x9e3779b9);
    let shares = unpack4x8unorm(shape);
    let stray = (shares.x - 0.5) * real(${CHUNK.unevenness});
    let end = go(select(real(run + ${RUN.first}) + (f32(place) + stray) * real(run + ${RUN.pitch}), 1, place == count - 1));
    var brick = brickBetween(start, end, 2 * shares.yzw - 1);
    brick.style = word(run + ${RUN.style}) | (scramble(shape + 1) & 0xffc0);
    brick.id = place | (index << 26);
    if (cutters == 0) { pack(slot + place, brick); } else { cut(slot + place, brick, spareEnd); }
    start = end;
  }
}
`;

/** It writes only the slots that hold a brick, so all must be zero beforehand. */
export const LAY_WGSL = READING + TRACE + CUT + ROTATIONS_WGSL + LAY;
