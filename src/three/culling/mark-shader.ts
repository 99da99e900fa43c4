// Tests each slot against the frustum and the depth pyramid, and sets one bit for it.

import { BLOCK, MOST_DRAWS } from './source.js';

export const FLAGS = { shadow: 1, frustum: 2, history: 4 } as const;

/** view-uniform.ts fills it. */
export const VIEW_WGSL = /* wgsl */ `
struct CullView {
  toClip: mat4x4f,
  toLastClip: mat4x4f,
  planes: array<vec4f, 6>,
  viewport: vec4f,
  eye: vec3f,
  slack: f32,
  slotCount: u32,
  rowWords: u32,
  drawCount: u32,
  flags: u32,
  countedDraws: u32,
}
@group(0) @binding(0) var<uniform> cullView: CullView;`;

const TESTS_WGSL = /* wgsl */ `
// Covers the rounding of a vertex shader that reaches the same place by other sums.
fn cullMargin(box: Instance) -> f32 {
  return box.margin + cullView.slack + 1e-6 * length(box.center);
}

fn cullIsOutside(box: Instance) -> bool {
  let margin = cullMargin(box);
  for (var side = 0; side < 6; side++) {
    let plane = cullView.planes[side];
    let reach = dot(abs(plane.xyz * box.axes), vec3f(1)) + margin * length(plane.xyz);
    if (dot(plane, vec4f(box.center, 1)) < -reach) { return true; }
  }
  return false;
}

// Whether all of the pyramid under a rectangle of pixels is nearer than a depth. It reads at most 4 by 4 texels.
fn cullIsCovered(low: vec2u, high: vec2u, depth: f32) -> bool {
  var shift = 1u;
  while (any((high >> vec2u(shift)) - (low >> vec2u(shift)) > vec2u(3))) { shift++; }
  let level = cullLevels[shift - 1];
  for (var y = low.y >> shift; y <= high.y >> shift; y++) {
    for (var x = low.x >> shift; x <= high.x >> shift; x++) {
      if (!(cullPyramid[level.z + y * level.x + x] < depth)) { return false; }
    }
  }
  return true;
}

fn cullIsHidden(box: Instance, toClip: mat4x4f) -> bool {
  // Each corner is a ball, as wide as the margin.
  let margin = cullMargin(box);
  let rows = transpose(toClip);
  let spread = margin * vec4f(length(rows[0].xyz), length(rows[1].xyz), length(rows[2].xyz), length(rows[3].xyz));
  let centre = toClip * vec4f(box.center, 1);
  let axes = mat3x4f(toClip[0], toClip[1], toClip[2]) * box.axes;
  var low = vec3f(1e30);
  var high = vec2f(-1e30);
  for (var corner = 0u; corner < 8; corner++) {
    let clip = centre + axes * (vec3f(vec3u(corner & 1, (corner >> 1) & 1, corner >> 2)) * 2 - 1);
    let least = clip - spread;
    let most = clip + spread;
    // What crosses the near plane has no rectangle.
    if (!(least.z > 0 && least.w > 0)) { return false; }
    low = min(low, vec3f(min(least.xy / least.w, least.xy / most.w), least.z / least.w));
    high = max(high, max(most.xy / least.w, most.xy / most.w));
  }
  if (any(low.xy > vec2f(1)) || any(high < vec2f(-1))) { return false; }

  // Half a pixel more for the rasteriser's snapping, and a few codes for the depth buffer's.
  let view = cullView.viewport;
  let first = view.xy + (vec2f(low.x, -high.y) * 0.5 + 0.5) * view.zw - 0.5;
  let last = view.xy + (vec2f(high.x, -low.y) * 0.5 + 0.5) * view.zw + 0.5;
  let end = view.xy + view.zw - 1;
  return cullIsCovered(vec2u(clamp(first, view.xy, end)), vec2u(clamp(last, view.xy, end)), low.z - 5e-7);
}`;

/** Row 0 of the marks is the slots that the late pass must test again. Row n + 1 is those of draw n. */
export function markShader(sourceWgsl: string): string {
  return /* wgsl */ `${sourceWgsl}

struct Instance { center: vec3f, axes: mat3x3f, margin: f32, draw: u32 }
const NO_DRAW = 0xffffffffu;
${VIEW_WGSL}
@group(0) @binding(1) var<storage, read_write> cullMarks: array<u32>;
// The width, height and start of each level.
@group(2) @binding(0) var<uniform> cullLevels: array<vec4u, 16>;
@group(2) @binding(1) var<storage, read> cullPyramid: array<f32>;
// Instances, in the frustum, early, late, in shadows.
@group(3) @binding(0) var<storage, read_write> cullTally: array<atomic<u32>, 5>;
var<workgroup> cullBits: array<atomic<u32>, ${4 * (MOST_DRAWS + 1)}>;
var<workgroup> cullCounts: array<atomic<u32>, 5>;
${TESTS_WGSL}

fn cullMark(row: u32, slot: u32) {
  atomicOr(&cullBits[4 * row + (slot / 32) % 4], 1u << (slot % 32));
}

fn cullCount(figure: u32, draw: u32) {
  if (((cullView.countedDraws >> draw) & 1) != 0) { atomicAdd(&cullCounts[figure], 1); }
}

fn cullPublish(block: u32, lane: u32, firstRow: u32) {
  workgroupBarrier();
  let row = lane / 4;
  if (row >= firstRow && row <= cullView.drawCount) {
    cullMarks[row * cullView.rowWords + 4 * block + lane % 4] = atomicLoad(&cullBits[lane]);
  }
  if (lane < 5) {
    let count = atomicLoad(&cullCounts[lane]);
    if (count > 0) { atomicAdd(&cullTally[lane], count); }
  }
}

fn cullEarlySlot(slot: u32) {
  let shadow = (cullView.flags & ${FLAGS.shadow}) != 0;
  let box = instanceAt(slot, cullView.eye, shadow);
  if (box.draw >= cullView.drawCount) { return; }
  if (!shadow) { cullCount(0, box.draw); }
  if ((cullView.flags & ${FLAGS.frustum}) != 0 && cullIsOutside(box)) { return; }
  cullCount(select(1u, 4u, shadow), box.draw);
  if ((cullView.flags & ${FLAGS.history}) != 0 && cullIsHidden(box, cullView.toLastClip)) {
    cullMark(0, slot);
    return;
  }
  if (!shadow) { cullCount(2, box.draw); }
  cullMark(box.draw + 1, slot);
}

@compute @workgroup_size(${BLOCK}) fn cullEarly(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
  let slot = block.x * ${BLOCK} + lane;
  if (slot < cullView.slotCount) { cullEarlySlot(slot); }
  cullPublish(block.x, lane, 0);
}

@compute @workgroup_size(${BLOCK}) fn cullLate(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
  let slot = block.x * ${BLOCK} + lane;
  if (((cullMarks[slot / 32] >> (slot % 32)) & 1) != 0) {
    let box = instanceAt(slot, cullView.eye, false);
    if (box.draw < cullView.drawCount && !cullIsHidden(box, cullView.toClip)) {
      cullCount(3, box.draw);
      cullMark(box.draw + 1, slot);
    }
  }
  cullPublish(block.x, lane, 1);
}`;
}
