import { texture, vec4 } from 'three/tsl';
import { Camera, PerspectiveCamera, Texture } from 'three/webgpu';
import { expect, test } from 'vitest';
import { fastKuwahara, kuwahara, outline } from '../../../src/three/filters/index.js';

const image = texture(new Texture());
const lines = (options) => outline(vec4(1), image, new PerspectiveCamera(), options);

test.each([
  [/not a texture node/, () => kuwahara(new Texture())],
  [/not a texture node/, () => fastKuwahara(vec4(1))],
  [/radius .* 2 to 16; found 1/, () => kuwahara(image, { radius: 1 })],
  [/radius .* found 2.5/, () => fastKuwahara(image, { radius: 2.5 })],
  [/radius .* found 1000/, () => fastKuwahara(image, { radius: 1000 })],
  [/sharpness/, () => kuwahara(image, { sharpness: Number.NaN })],
  [/colour is not a node/, () => outline(undefined, image, new PerspectiveCamera())],
  [/depth is not a texture node/, () => outline(vec4(1), vec4(1), new PerspectiveCamera())],
  [/PerspectiveCamera/, () => outline(vec4(1), image, new Camera())],
  [/thickness/, () => lines({ thickness: 0 })],
  [/color/, () => lines({ color: [1, 0, 0] })],
  [/strength/, () => lines({ strength: 2 })],
  [/gap/, () => lines({ gap: 0 })],
  [/creaseAngle/, () => lines({ creaseAngle: -1 })],
  [/fade/, () => lines({ fade: [50, 50] })],
])('bad input is refused: %s', (message, make) => {
  expect(make).toThrow(expect.objectContaining({ code: 'INVALID_VALUE', message: expect.stringMatching(message) }));
});
