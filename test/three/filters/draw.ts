// Runs a filter on a renderer. It runs in Node and in a browser, so a job is plain data.
import { pass, texture, vec4 } from 'three/tsl';
import * as THREE from 'three/webgpu';
import { fastKuwahara, kuwahara, outline } from '../../../src/three/filters/index.js';
import { makeCamera, makeScene } from './scenes.js';

const WHITE = () => vec4(1);

function dataTexture({ width, height, data }, format) {
  const image = new THREE.DataTexture(Float32Array.from(data), width, height, format, THREE.FloatType);
  image.needsUpdate = true;
  return texture(image);
}

const NODES = {
  kuwahara: (job) => kuwahara(dataTexture(job, THREE.RGBAFormat), job.options),
  fastKuwahara: (job) => fastKuwahara(dataTexture(job, THREE.RGBAFormat), job.options),
  outlineOfDepths: (job) => outline(WHITE(), dataTexture(job, THREE.RedFormat), makeCamera(job), job.options),
  outlineOfScene(job) {
    const camera = makeCamera(job);
    const scenePass = pass(makeScene(job), camera, { samples: job.samples ?? 0 });
    return outline(WHITE(), scenePass.getTextureNode('depth'), camera, job.options);
  },
};

/** The filter's output as RGBA floats, top row first. */
export async function draw(renderer, job) {
  const { width, height } = job;
  renderer.setSize(width, height, false);
  const stride = width * 4;
  const target = new THREE.RenderTarget(width, height, { type: THREE.FloatType, depthBuffer: false });
  const pipeline = new THREE.RenderPipeline(renderer, NODES[job.filter](job));
  pipeline.outputColorTransform = false;
  renderer.setRenderTarget(target);
  pipeline.render();
  renderer.setRenderTarget(null);
  const floats = await renderer.readRenderTargetPixelsAsync(target, 0, 0, width, height);
  pipeline.dispose();
  target.dispose();
  const rows = Array.from({ length: height }, (_, row) => [...floats.subarray(row * stride, (row + 1) * stride)]);
  return (renderer.backend.isWebGPUBackend ? rows : rows.reverse()).flat();
}
