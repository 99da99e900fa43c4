import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { expect, onTestFinished } from 'vitest';

/** The stand-in editor, on a project that has these meshes. Each step resolves to the level after it. */
export function openEditor(project, meshes = []) {
  const script = fileURLToPath(new URL('editor.py', import.meta.url));
  const child = spawn('python3', ['-B', script, project, ...meshes], { stdio: ['pipe', 'pipe', 'inherit'] });
  onTestFinished(() => void child.kill());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return async (verb, argument = null) => {
    child.stdin.write(`${JSON.stringify([verb, argument])}\n`);
    return JSON.parse((await lines.next()).value);
  };
}

export const matrixOf = ({ position, rotation, scale }) =>
  new Matrix4().compose(new Vector3(...position), new Quaternion(...rotation).normalize(), new Vector3(...scale));

/** Takes Worldloom's metres to Unreal's centimetres, for a world and for a glTF model alike. */
const TO_UNREAL = new Matrix4().set(100, 0, 0, 0, 0, 0, 100, 0, 0, 100, 0, 0, 0, 0, 0, 1);

/** What must be the matrix in Unreal of a thing's imported model. */
export function inUnreal(thing, origin = [0, 0, 0]) {
  const shift = new Matrix4().makeTranslation(new Vector3(...origin).negate());
  return TO_UNREAL.clone().multiply(shift).multiply(matrixOf(thing)).multiply(TO_UNREAL.clone().invert());
}

/** The farthest apart, in centimetres, that two matrices put a corner of a one-metre box. */
export function gap(a, b) {
  const corners = [new Vector3(), new Vector3(100, 0, 0), new Vector3(0, 100, 0), new Vector3(0, 0, 100)];
  return Math.max(...corners.map((at) => at.clone().applyMatrix4(a).distanceTo(at.clone().applyMatrix4(b))));
}

const apartInPlan = (a, b) => Math.hypot(a.position[0] - b.position[0], a.position[1] - b.position[1]);
export const itemsAt = ({ items }, place) => items.filter((item) => item.mesh && apartInPlan(item, place) < 0.05);

/** The one item that stands there. */
export function itemAt(level, place) {
  const found = itemsAt(level, place);
  expect(found, `at ${place.position}`).toHaveLength(1);
  return found[0];
}

/** An item as a designer leaves it who drags it, turns it about a world axis and scales it. */
export function dragged(item, by, { degrees = 0, axis = [0, 0, 1], grow = [1, 1, 1] } = {}) {
  const turn = new Quaternion().setFromAxisAngle(new Vector3(...axis), (degrees * Math.PI) / 180);
  return {
    ...item,
    position: item.position.map((value, at) => value + by[at]),
    rotation: turn.multiply(new Quaternion(...item.rotation)).toArray(),
    scale: item.scale.map((value, at) => value * grow[at]),
  };
}
