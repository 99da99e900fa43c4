import { VIEW_WGSL } from './mark-shader.js';
import { BLOCK } from './source.js';

/** Words in the arguments of one indirect draw. The second is the count of instances. */
export const ARGS_WORDS = 5;

/**
 * Turns a row of marks into a list of slots, in order, since the order of drawing decides ties in depth. A thread takes
 * a block. Each workgroup counts all the marks before its own, which is cheaper than another dispatch to share the sums.
 */
export const LIST_SHADER = /* wgsl */ `${VIEW_WGSL}
@group(0) @binding(1) var<storage, read> marks: array<vec4u>;
@group(0) @binding(2) var<storage, read_write> list: array<u32>;
@group(0) @binding(3) var<storage, read_write> args: array<u32>;
var<workgroup> before: atomic<u32>;
var<workgroup> counts: array<u32, ${BLOCK}>;

fn countOf(bits: vec4u) -> u32 {
  return dot(countOneBits(bits), vec4u(1));
}

@compute @workgroup_size(${BLOCK}) fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let last = (cullView.slotCount - 1) / ${BLOCK};
  let block = group.x * ${BLOCK} + lane;
  var earlier = 0u;
  for (var other = lane; other < block; other += ${BLOCK}) { earlier += countOf(marks[other]); }
  atomicAdd(&before, earlier);
  let own = select(vec4u(), marks[min(block, last)], block <= last);
  counts[lane] = countOf(own);
  workgroupBarrier();
  if (block > last) { return; }

  var at = atomicLoad(&before);
  for (var other = 0u; other < lane; other++) { at += counts[other]; }
  for (var word = 0u; word < 4; word++) {
    for (var bits = own[word]; bits != 0; bits &= bits - 1) {
      list[at] = block * ${BLOCK} + word * 32 + firstTrailingBit(bits);
      at++;
    }
  }
  if (block == last) {
    for (var word = 1u; word < arrayLength(&args); word += ${ARGS_WORDS}) { args[word] = at; }
  }
}`;

/** Copies the listed rows of a vertex buffer, so that any material can draw them as it would draw all. */
export function gatherShader(rowWords: number): string {
  return /* wgsl */ `
@group(0) @binding(0) var<storage, read> args: array<u32>;
@group(0) @binding(1) var<storage, read> list: array<u32>;
@group(0) @binding(2) var<storage, read> rows: array<array<u32, ${rowWords}>>;
@group(0) @binding(3) var<storage, read_write> listed: array<array<u32, ${rowWords}>>;

@compute @workgroup_size(${BLOCK}) fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < args[1]) { listed[id.x] = rows[list[id.x]]; }
}`;
}
