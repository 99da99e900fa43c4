import type { Camera, GeometryGroup, WebGPURenderer } from 'three/webgpu';
import type { DepthPyramid } from './depth-pyramid.js';
import type { DrawList } from './draw-list.js';
import type { Kernels } from './kernels.js';
import { FLAGS } from './mark-shader.js';
import { isOccludable, isOrderFree } from './materials.js';
import type { Pyramids } from './pyramids.js';
import { type DrawIndirect, interrupt, type RawDraw, type RawPass, readableDepthOf, resume } from './raw-gpu.js';
import type { Selection, Selections } from './selection.js';
import type { Tally } from './tally.js';
import { PassView } from './view-uniform.js';

/** What a culler asks of the passes in its frame. */
export interface Request {
  camera: Camera | undefined;
  occlusion: boolean;
  readonly tally: Tally;
  readonly pyramids: Pyramids;
}

/** What the passes of one renderer share. */
export interface Workshop {
  readonly renderer: WebGPURenderer;
  readonly kernels: Kernels;
  readonly drawIndirect: DrawIndirect;
  /** Bound where a pass has none of its own. */
  readonly spare: { readonly tally: Tally; readonly pyramid: DepthPyramid };
}

interface Repeat {
  draw: RawDraw | undefined;
  list: DrawList;
  group: GeometryGroup | null;
  argsOffset: number;
}

/** Whether the depth buffer holds the plain depth of the camera's projection, over all of the viewport. */
function hasPlainDepth(renderer: WebGPURenderer, { camera, viewportValue }: RawPass, depth: GPUTexture): boolean {
  const { x, y, width, height, minDepth, maxDepth } = viewportValue;
  const within = x >= 0 && y >= 0 && width > 0 && height > 0 && x + width <= depth.width && y + height <= depth.height;
  const oblique = camera.projectionMatrix.elements[2] !== 0 || camera.projectionMatrix.elements[6] !== 0;
  return within && !oblique && minDepth === 0 && maxDepth === 1 && !renderer.logarithmicDepthBuffer;
}

/**
 * The culling of one render pass. three only records its draws until the pass ends, so the early lists are made then,
 * all at once, and submitted just ahead of it. The late lists are made in a break in the pass itself.
 */
export class CulledPass {
  /** Undefined between passes. */
  raw: RawPass | undefined;
  private id = 0;
  private flags = 0;
  private counted = false;
  private tally: Tally;
  private pyramids: Pyramids | undefined;
  private pyramid: DepthPyramid | undefined;
  /** Set while instances can still be drawn late. */
  private depth: GPUTexture | undefined;
  private renderOrder = 0;
  private readonly view = new PassView();
  private readonly selections: Selection[] = [];
  private readonly occluded: Selection[] = [];
  private readonly repeats: Repeat[] = [];
  private repeatCount = 0;

  constructor(
    private readonly workshop: Workshop,
    private readonly nesting: number,
  ) {
    this.tally = workshop.spare.tally;
  }

  begin(id: number, { context: raw, material }: RawDraw, request: Request | undefined): void {
    const { renderer, spare } = this.workshop;
    const shadow = material.isShadowPassMaterial === true;
    const tested = request !== undefined && !('isArrayCamera' in raw.camera);
    const main = request?.camera === raw.camera && !shadow;
    this.raw = raw;
    this.id = id;
    this.flags = (shadow ? FLAGS.shadow : 0) | (tested ? FLAGS.frustum : 0);
    this.counted = main || shadow;
    this.tally = request?.tally ?? spare.tally;
    this.pyramids = request?.pyramids;
    this.view.set(raw.camera, raw.viewportValue);
    const depth = tested && main && request.occlusion ? readableDepthOf(renderer, raw) : undefined;
    this.depth = depth && hasPlainDepth(renderer, raw, depth) ? depth : undefined;
  }

  /** Call it before each draw. What depends on the order of drawing must find the late instances already there. */
  admit({ material, object }: RawDraw): void {
    if (this.occluded.length > 0 && (!isOrderFree(material) || object.renderOrder > this.renderOrder)) this.drawLate();
  }

  /** The list that `draw`, of the source's mesh number `index`, is to read. */
  listFor(selections: Selections, index: number, draw: RawDraw): DrawList {
    const occluded = this.depth !== undefined && isOccludable(draw.material);
    const selection = selections.at(2 * this.nesting + Number(occluded), this.id);
    if (selection.pass !== this.id) {
      if (occluded && !this.pyramid) this.beginOcclusion(draw);
      selection.begin(this.id, this.flags | (occluded && this.pyramid?.built ? FLAGS.history : 0));
      this.selections.push(selection);
      if (occluded) this.occluded.push(selection);
    }
    if (this.flags & FLAGS.shadow) selection.countedDraws |= 1 << index;
    else if (this.counted && selections.countedIn[index] !== this.id) {
      selections.countedIn[index] = this.id;
      selection.countedDraws |= 1 << index;
    }
    return selection.listFor(index, Math.max(draw.geometry.groups.length, 1));
  }

  draw(draw: RawDraw, list: DrawList, firstVertex: number, vertexCount: number): void {
    const { group, geometry, material } = draw;
    const argsOffset = list.setRange(group ? Math.max(geometry.groups.indexOf(group), 0) : 0, firstVertex, vertexCount);
    this.workshop.drawIndirect(draw, list, argsOffset);
    if (!this.depth || !this.pyramid?.built || !isOccludable(material)) return;
    this.repeats[this.repeatCount] ??= { draw, list, group, argsOffset };
    const repeat = this.repeats[this.repeatCount++];
    repeat.draw = draw;
    repeat.list = list;
    repeat.group = group;
    repeat.argsOffset = argsOffset;
  }

  /** Builds the pyramid from what has been drawn, and draws what the last one wrongly hid. It happens once. */
  drawLate(): void {
    const { raw, depth, pyramid } = this;
    if (!raw || !depth || !pyramid) return;
    const { renderer, drawIndirect } = this.workshop;
    const compute = this.tally.beginCompute(interrupt(renderer, raw));
    pyramid.build(compute, depth, renderer.reversedDepthBuffer);
    if (pyramid.built) this.select(compute, this.occluded, 'late');
    compute.end();
    resume(renderer, raw);
    for (let index = 0; index < this.repeatCount; index++) {
      const repeat = this.repeats[index];
      const draw = repeat.draw as RawDraw;
      // Groups that share a material share a draw, and three may be in the midst of another of them.
      const { group } = draw;
      draw.group = repeat.group;
      drawIndirect(draw, repeat.list, repeat.argsOffset);
      draw.group = group;
      repeat.draw = undefined;
    }
    pyramid.toClip.copy(this.view.toClip);
    pyramid.built = true;
    this.depth = undefined;
    this.repeatCount = 0;
    this.occluded.length = 0;
  }

  finish(): void {
    this.drawLate();
    const { device } = this.workshop.kernels;
    for (const selection of this.selections) selection.upload(this.view);
    const encoder = device.createCommandEncoder();
    const compute = this.tally.beginCompute(encoder);
    this.select(compute, this.selections, 'early');
    compute.end();
    device.queue.submit([encoder.finish()]);
    this.raw = undefined;
    this.pyramid = undefined;
    this.selections.length = 0;
  }

  private beginOcclusion({ context, object }: RawDraw): void {
    const { width, height } = this.depth as GPUTexture;
    this.pyramid = (this.pyramids as Pyramids).pyramidFor(context.camera, width, height);
    this.view.toLastClip.copy(this.pyramid.toClip);
    this.renderOrder = object.renderOrder;
  }

  /** Step by step over all the sources, so that the GPU need not wait between one source and the next. */
  private select(compute: GPUComputePassEncoder, selections: readonly Selection[], phase: 'early' | 'late'): void {
    compute.setBindGroup(2, (this.pyramid ?? this.workshop.spare.pyramid).bindings);
    compute.setBindGroup(3, this.tally.bindings);
    for (const selection of selections) selection.mark(compute, phase);
    for (const selection of selections) selection.list(compute);
    for (const selection of selections) selection.gather(compute);
  }
}
