// Every use of three.js's private members: the WebGPU objects behind its own, and hooks on the backend's draws.

import {
  type BufferAttribute,
  type BufferGeometry,
  type Camera,
  type GeometryGroup,
  type InterleavedBuffer,
  type Material,
  type Mesh,
  StorageBufferAttribute,
  type Texture,
  type Vector4,
  type WebGPURenderer,
} from 'three/webgpu';

/** GPUBufferUsage, which is no global until a device is open. */
export const USAGE = {
  mapRead: 1,
  copySource: 4,
  copyTarget: 8,
  vertex: 32,
  uniform: 64,
  storage: 128,
  indirect: 256,
  queryResolve: 512,
} as const;
/** GPUTextureUsage.TEXTURE_BINDING */
const SAMPLED = 4;
/** AttributeType.STORAGE */
const STORAGE_ATTRIBUTE = 3;

export type VertexData = BufferAttribute | InterleavedBuffer;

/** three's RenderContext: one render pass. */
export interface RawPass {
  readonly camera: Camera;
  readonly depth: boolean;
  readonly stencil: boolean;
  readonly depthTexture: Texture | null;
  readonly viewport: boolean;
  readonly scissor: boolean;
  readonly viewportValue: Vector4 & { minDepth: number; maxDepth: number };
  readonly occlusionQueryCount: number;
}

/** three's RenderObject: a mesh and a material, ready to draw in one pass. */
export interface RawDraw {
  readonly object: Mesh;
  readonly geometry: BufferGeometry;
  readonly material: Material & { isShadowPassMaterial?: boolean };
  readonly context: RawPass;
  group: GeometryGroup | null;
  getVertexBuffers(): VertexData[];
  getDrawParameters(): { vertexCount: number; firstVertex: number } | null;
  getNodeBuilderState(): { vertexShader: string };
}

interface Backend {
  isWebGPUBackend?: boolean;
  device: GPUDevice;
  textureUtils: { getDepthBuffer(depth: boolean, stencil: boolean): GPUTexture };
  get(key: object): {
    buffer?: GPUBuffer;
    texture?: GPUTexture;
    encoder: GPUCommandEncoder;
    currentPass: GPURenderPassEncoder | null;
    descriptor: GPURenderPassDescriptor;
  };
  draw(draw: RawDraw, info: unknown): void;
  finishRender(pass: RawPass): void;
  copyFramebufferToTexture(texture: Texture, pass: RawPass, rectangle: Vector4): void;
  updateViewport(pass: RawPass): void;
  updateScissor(pass: RawPass): void;
  _continueTimestampQuery(descriptor: GPURenderPassDescriptor): void;
  _resetRenderContextData(data: object): void;
}

interface Internals {
  backend: Backend;
  _callDepth: number;
  _currentRenderBundle: object | null;
  _attributes: { update(data: VertexData, type: number): void; delete(data: VertexData): void };
}

function inside(renderer: WebGPURenderer): Internals {
  return renderer as unknown as Internals;
}

/** The device of an initialised renderer. Undefined on WebGL2. */
export function deviceOf(renderer: WebGPURenderer): GPUDevice | undefined {
  const { backend } = inside(renderer);
  return backend.isWebGPUBackend ? backend.device : undefined;
}

/** The buffer behind an attribute, brought up to date. If this makes it, it can be bound as storage. */
export function bufferOf(renderer: WebGPURenderer, data: VertexData): GPUBuffer {
  inside(renderer)._attributes.update(data, STORAGE_ATTRIBUTE);
  return inside(renderer).backend.get(data).buffer as GPUBuffer;
}

/** The buffer behind an attribute that three has just readied for a draw. */
export function uploadedBufferOf(renderer: WebGPURenderer, data: VertexData): GPUBuffer | undefined {
  return inside(renderer).backend.get(data).buffer;
}

/** Puts another buffer behind an attribute. three frees that one, and the caller the old one. */
export function replaceBuffer(renderer: WebGPURenderer, data: VertexData, buffer: GPUBuffer): void {
  inside(renderer).backend.get(data).buffer = buffer;
}

/**
 * An attribute by which TSL's `storage(attribute, 'uvec4')` reads a buffer of the caller's, with no copy on the CPU.
 * Never set its `needsUpdate`. `freeBuffer` destroys the buffer.
 */
export function attributeOver(renderer: WebGPURenderer, buffer: GPUBuffer): StorageBufferAttribute {
  const attribute = new StorageBufferAttribute(new Uint32Array(4), 4);
  replaceBuffer(renderer, attribute, buffer);
  bufferOf(renderer, attribute);
  return attribute;
}

/** Destroys the buffer behind an attribute. No pass that is still open may have used it. */
export function freeBuffer(renderer: WebGPURenderer, data: VertexData): void {
  inside(renderer)._attributes.delete(data);
}

/** The texture behind a three.js one. It exists once it has been used, and a resize replaces it. */
function textureOf(renderer: WebGPURenderer, texture: Texture): GPUTexture | undefined {
  return inside(renderer).backend.get(texture).texture;
}

/** How many renders enclose the present one: a shadow map is drawn in the midst of the pass that needs it. */
export function nestingOf(renderer: WebGPURenderer): number {
  return inside(renderer)._callDepth;
}

export function isRecordingBundle(renderer: WebGPURenderer): boolean {
  return inside(renderer)._currentRenderBundle !== null;
}

/** The depth buffer of an open pass, if `interrupt` can stop the pass and a shader can then read it. */
export function readableDepthOf(renderer: WebGPURenderer, pass: RawPass): GPUTexture | undefined {
  const { backend } = inside(renderer);
  const { currentPass, descriptor } = backend.get(pass);
  if (!currentPass || !pass.depth || pass.occlusionQueryCount > 0 || !backend._resetRenderContextData) return undefined;
  const { colorAttachments, depthStencilAttachment } = descriptor;
  for (const attachment of colorAttachments) if (attachment?.storeOp === 'discard') return undefined;
  if (depthStencilAttachment?.depthStoreOp === 'discard' || depthStencilAttachment?.stencilStoreOp === 'discard')
    return undefined;
  const depth = pass.depthTexture
    ? textureOf(renderer, pass.depthTexture)
    : backend.textureUtils.getDepthBuffer(pass.depth, pass.stencil);
  return depth && depth.usage & SAMPLED && depth.depthOrArrayLayers === 1 ? depth : undefined;
}

/** Ends an open pass and gives its encoder, for compute work. `resume` must follow. */
export function interrupt(renderer: WebGPURenderer, pass: RawPass): GPUCommandEncoder {
  const { currentPass, encoder } = inside(renderer).backend.get(pass);
  currentPass?.end();
  return encoder;
}

/** Goes on drawing into an interrupted pass's targets, as three does after it has copied them. */
export function resume(renderer: WebGPURenderer, pass: RawPass): void {
  const { backend } = inside(renderer);
  const data = backend.get(pass);
  const { colorAttachments, depthStencilAttachment } = data.descriptor;
  for (const attachment of colorAttachments) if (attachment) attachment.loadOp = 'load';
  if (depthStencilAttachment && pass.depth) depthStencilAttachment.depthLoadOp = 'load';
  if (depthStencilAttachment && pass.stencil) depthStencilAttachment.stencilLoadOp = 'load';
  backend._continueTimestampQuery(data.descriptor);
  data.currentPass = data.encoder.beginRenderPass(data.descriptor);
  backend._resetRenderContextData(data);
  if (pass.viewport) backend.updateViewport(pass);
  if (pass.scissor) backend.updateScissor(pass);
}

/** What an indirect draw reads in place of a mesh's own count and vertex buffers. */
export interface Substitutes {
  readonly args: GPUBuffer;
  substituteFor(data: VertexData): GPUBuffer | undefined;
}

export interface DrawHooks {
  /** True if it has dealt with the draw. */
  draw(draw: RawDraw): boolean;
  /** Before a material reads what the pass has drawn so far. */
  beforeCopy(pass: RawPass): void;
  /** Before the pass is submitted. */
  beforeFinish(pass: RawPass): void;
  afterFinish(): void;
}

export type DrawIndirect = (draw: RawDraw, substitutes: Substitutes, argsOffset: number) => void;

/** Calls the hooks for as long as the renderer lives. Returns the way to draw from within them. */
export function hookDraws(renderer: WebGPURenderer, hooks: DrawHooks): DrawIndirect {
  const { backend } = inside(renderer);
  const { draw: drawPlainly, finishRender, copyFramebufferToTexture } = backend;
  backend.draw = (draw, info): void => {
    if (!hooks.draw(draw)) drawPlainly.call(backend, draw, info);
  };
  backend.copyFramebufferToTexture = (texture, pass, rectangle): void => {
    hooks.beforeCopy(pass);
    copyFramebufferToTexture.call(backend, texture, pass, rectangle);
  };
  backend.finishRender = (pass): void => {
    hooks.beforeFinish(pass);
    finishRender.call(backend, pass);
    hooks.afterFinish();
  };

  // The backend looks attributes up in a weak map, where a buffer can stand for itself.
  const asAttribute = (buffer: GPUBuffer): never => {
    backend.get(buffer).buffer = buffer;
    return buffer as never;
  };
  const own: VertexData[] = [];
  return (draw, substitutes, argsOffset) => {
    const buffers = draw.getVertexBuffers();
    for (let index = 0; index < buffers.length; index++) {
      own[index] = buffers[index];
      const substitute = substitutes.substituteFor(own[index]);
      if (substitute) buffers[index] = asAttribute(substitute);
    }
    const { indirect, indirectOffset } = draw.geometry;
    draw.geometry.setIndirect(asAttribute(substitutes.args), argsOffset);
    drawPlainly.call(backend, draw, renderer.info);
    draw.geometry.setIndirect(indirect, indirectOffset);
    for (let index = 0; index < buffers.length; index++) buffers[index] = own[index];
  };
}
