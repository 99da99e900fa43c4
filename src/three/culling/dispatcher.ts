import type { Object3D, WebGPURenderer } from 'three/webgpu';
import { WorldloomError } from '../../values/problem.js';
import { isCullable } from './cullable.js';
import { CulledMeshes } from './culled-meshes.js';
import { CulledPass, type Request, type Workshop } from './culled-pass.js';
import { DepthPyramid } from './depth-pyramid.js';
import { Kernels } from './kernels.js';
import {
  type DrawHooks,
  type DrawIndirect,
  deviceOf,
  hookDraws,
  isRecordingBundle,
  nestingOf,
  type RawDraw,
  type RawPass,
  type VertexData,
} from './raw-gpu.js';
import { Selections } from './selection.js';
import { SLOT_ATTRIBUTE, type Source } from './source.js';
import { Tally } from './tally.js';

/** Sees each draw of one renderer, and turns those of sources into indirect ones. It lets all others by. */
export class Dispatcher implements DrawHooks, Workshop {
  readonly kernels: Kernels;
  readonly drawIndirect: DrawIndirect;
  readonly spare: Workshop['spare'];
  readonly meshes: CulledMeshes;
  /** Set while a culler draws. */
  request: Request | undefined;
  private readonly offered = new WeakMap<Object3D, Selections>();
  /** By their nesting. */
  private readonly passes: (CulledPass | undefined)[] = [];
  private passCount = 0;

  constructor(readonly renderer: WebGPURenderer) {
    this.kernels = new Kernels(deviceOf(renderer) as GPUDevice);
    this.spare = { tally: new Tally(this.kernels), pyramid: new DepthPyramid(this.kernels, 1, 1) };
    this.meshes = new CulledMeshes(renderer, this.kernels);
    this.drawIndirect = hookDraws(renderer, this);
  }

  /** The source's meshes are drawn from lists from now on, with a culler or without. */
  offer(source: Source & Object3D): void {
    const selections = new Selections(this.kernels, source);
    for (const mesh of source.draws) this.offered.set(mesh, selections);
    source.addEventListener('dispose', () => selections.dispose());
  }

  draw(draw: RawDraw): boolean {
    const { object, context } = draw;
    this.openPass(context)?.admit(draw);
    const offered = this.offered.get(object);
    if (offered) {
      this.drawOffered(draw, offered);
      return true;
    }
    if (!this.request || !isCullable(object) || 'isArrayCamera' in context.camera || isRecordingBundle(this.renderer))
      return false;
    const range = draw.getDrawParameters();
    const selections = range && this.meshes.selectionsFor(object, draw);
    if (!selections) return false;
    const pass = this.passFor(draw);
    const list = pass.listFor(selections, 0, draw);
    this.meshes.copyRows(draw, list);
    pass.draw(draw, list, range.firstVertex, range.vertexCount);
    return true;
  }

  beforeCopy(raw: RawPass): void {
    this.openPass(raw)?.drawLate();
  }

  beforeFinish(raw: RawPass): void {
    this.openPass(raw)?.finish();
  }

  afterFinish(): void {
    if (nestingOf(this.renderer) === 0) this.meshes.endRender();
  }

  private drawOffered(draw: RawDraw, selections: Selections): void {
    if (isRecordingBundle(this.renderer))
      throw new WorldloomError('UNSUPPORTED', 'GpuInstances cannot be drawn in a BundleGroup. Move them out of it.');
    const { source } = selections;
    const range = draw.getDrawParameters();
    const slotData = draw.geometry.attributes[SLOT_ATTRIBUTE] as VertexData;
    // A material that stands in for the mesh's own, and reads no slot, would heap all the instances in one place.
    if (!range || source.slotCount === 0 || !draw.getVertexBuffers().includes(slotData)) return;
    const pass = this.passFor(draw);
    const list = pass.listFor(selections, source.draws.indexOf(draw.object), draw);
    list.slotData = slotData;
    pass.draw(draw, list, range.firstVertex, range.vertexCount);
  }

  private openPass(raw: RawPass): CulledPass | undefined {
    const pass = this.passes[nestingOf(this.renderer)];
    return pass?.raw === raw ? pass : undefined;
  }

  private passFor(draw: RawDraw): CulledPass {
    const nesting = nestingOf(this.renderer);
    const pass = this.passes[nesting] ?? new CulledPass(this, nesting);
    this.passes[nesting] = pass;
    if (pass.raw !== draw.context) pass.begin(++this.passCount, draw, this.request);
    return pass;
  }
}

const dispatchers = new WeakMap<WebGPURenderer, Dispatcher>();

/** The renderer must be on WebGPU. */
export function dispatcherOf(renderer: WebGPURenderer): Dispatcher {
  const dispatcher = dispatchers.get(renderer) ?? new Dispatcher(renderer);
  dispatchers.set(renderer, dispatcher);
  return dispatcher;
}
