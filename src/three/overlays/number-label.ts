import { type BufferGeometry, type Camera, type Material, Mesh, Vector2, Vector3 } from 'three';
import { Strokes } from './strokes.js';

/** Each digit is one stroke through points written as xy, on a grid 4 wide and 8 high. */
const DIGITS = [
  '10 30 41 47 38 18 07 01 10',
  '06 28 20 00 40',
  '07 18 38 47 45 01 00 40',
  '07 18 38 47 45 34 24 34 43 41 30 10 01',
  '30 38 03 02 42',
  '48 08 05 35 44 41 30 10 01',
  '38 28 06 01 10 30 41 44 35 15 04',
  '08 48 47 10',
  '14 05 07 18 38 47 45 34 14 03 01 10 30 41 43 34',
  '10 20 42 47 38 18 07 04 13 33 44',
];
const ADVANCE = 6.5;
const PLATE_HEIGHT = 13;
/** The plate's share of the picture's height. */
const SCREEN_HEIGHT = 0.045;
const FACING = new Vector3(0, 0, 1);

function plateWidth(digits: string): number {
  return digits.length * ADVANCE + 3;
}

function labelGeometry(digits: string): BufferGeometry {
  const strokes = new Strokes();
  const [right, top] = [plateWidth(digits) / 2, PLATE_HEIGHT / 2];
  const plate = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([x, y]) => new Vector3(x * right, y * top, 0));
  strokes.fill(plate, 0x101418, 0.92);
  for (const [place, digit] of [...digits].entries()) {
    const left = (place - (digits.length - 1) / 2) * ADVANCE - 2;
    const points = DIGITS[Number(digit)].split(' ').map(([x, y]) => new Vector3(left + Number(x), Number(y) - 4, 0));
    for (let to = 1; to < points.length; to++) strokes.line(points[to - 1], points[to], FACING, 1.1, 0xffffff);
  }
  return strokes.toGeometry();
}

/**
 * A whole number that faces the camera at a steady size. It touches `anchor`, on the side away from the origin of its
 * parent, so that the labels round a small cell do not cover it.
 */
export function numberLabel(value: number, anchor: Vector3, material: Material): Mesh {
  const digits = String(value);
  const label = new Mesh(labelGeometry(digits), material);
  label.name = digits;
  label.frustumCulled = false;
  label.position.copy(anchor);
  label.onBeforeRender = (_renderer, _scene, camera: Camera): void => {
    const toView = camera.matrixWorldInverse.clone().multiply((label.parent ?? label).matrixWorld);
    const point = anchor.clone().applyMatrix4(toView);
    const middle = new Vector3().applyMatrix4(toView).applyMatrix4(camera.projectionMatrix);
    const outwards = new Vector2().subVectors(point.clone().applyMatrix4(camera.projectionMatrix), middle).normalize();
    outwards.divideScalar(Math.max(Math.abs(outwards.x), Math.abs(outwards.y)) || 1);
    const distance = 'isPerspectiveCamera' in camera ? -point.z : 1;
    const scale = (2 * distance * SCREEN_HEIGHT) / camera.projectionMatrix.elements[5] / PLATE_HEIGHT;
    point.x += (outwards.x * scale * plateWidth(digits)) / 2;
    point.y += (outwards.y * scale * PLATE_HEIGHT) / 2;
    label.matrixWorld.makeScale(scale, scale, scale).setPosition(point).premultiply(camera.matrixWorld);
  };
  return label;
}
