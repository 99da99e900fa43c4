import { Quaternion, Vector3 } from 'three/webgpu';
import type { Thing, Vec3 } from 'worldloom';
import { clamp, DEGREE } from 'worldloom/math';
import { attempt } from '../../app/notices.js';
import type { Handle, HandleDrag } from '../handles/handle.js';
import type { Line } from '../placing/lines.js';
import { circle, closed } from '../plane.js';
import type { ToolContext, ToolPointer } from '../tool.js';
import { commitPose, deleteThing, isInBounds, TURN_STEP, useThing } from './actions.js';
import { facing, isSolid, moved, nameOf, scaled, upAt, wrapped, yawOf } from './pose.js';

/** Pixels from a thing's base to its handles, at the least. */
const LEAST_REACH = 36;

/** The thing as it is for a position of the handle, or nothing to leave it as it is. */
type Posing = (from: Thing, position: Vec3, pointer?: ToolPointer) => Thing | undefined;
export type PoseDrag = (pose: Posing, byKey?: boolean) => HandleDrag;

/** Drags of the selected thing. `onActive` is told when one starts and ends. */
export function poseDrags(context: ToolContext, onActive: (isActive: boolean) => void): PoseDrag {
  return (pose, byKey) => {
    const from = useThing.getState().thing as Thing;
    const finish = (): void => {
      context.setHint();
      onActive(false);
    };
    onActive(true);
    return {
      move(position, pointer) {
        const thing = pose(from, position, pointer);
        if (thing) useThing.setState({ thing });
      },
      end() {
        const { thing } = useThing.getState();
        if (thing?.id === from.id) void attempt(() => commitPose(from, thing, byKey ? from.id : undefined));
        finish();
      },
      cancel() {
        if (useThing.getState().thing?.id === from.id) useThing.setState({ thing: from });
        finish();
      },
    };
  };
}

/** Onto a place on the ground. What is held off the ground keeps its lift. */
export function carried(context: ToolContext, from: Thing, [x, y, z]: Vec3): Thing | undefined {
  if (!isInBounds([x, y, z])) return undefined;
  const [fromX, fromY, fromZ] = from.position;
  const lift = from.held && !isSolid() ? fromY - (context.heightAt(fromX, fromZ) ?? fromY) : 0;
  return moved(from, [x, y + lift, z]);
}

function reachOf(context: ToolContext, { asset, scale, position }: Thing): number {
  return Math.max(
    1.1 * (asset?.radius ?? 1) * Math.max(scale[0], scale[2]),
    LEAST_REACH * context.metresPerPixel(position),
  );
}

/** The circle that the turning handle runs on. */
export function dialOf(context: ToolContext, thing: Thing): Line {
  const upright = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), upAt(thing.position));
  return closed(circle([0, 0], reachOf(context, thing))).map(([x, z]) =>
    new Vector3(x, 0, z)
      .applyQuaternion(upright)
      .add(new Vector3(...thing.position))
      .toArray(),
  );
}

export function handlesOf(context: ToolContext, thing: Thing, drag: PoseDrag): Handle[] {
  const [base, up, name] = [new Vector3(...thing.position), upAt(thing.position), nameOf(thing)];
  const front = new Vector3(0, 0, 1)
    .applyQuaternion(new Quaternion(...thing.rotation))
    .projectOnPlane(up)
    .normalize();
  const height = Math.max((thing.asset?.extent.max[1] ?? 1) * thing.scale[1], 0.01);
  const top = Math.max(height, LEAST_REACH * context.metresPerPixel(thing.position));
  const reach = reachOf(context, thing);
  const remove = (): void => void attempt(() => deleteThing(thing));

  const turn = (from: Thing, position: Vec3, pointer?: ToolPointer): Thing => {
    const toward = new Vector3(...position).sub(base);
    const wanted = yawOf(from) + Math.atan2(front.clone().cross(toward).dot(up), front.dot(toward)) / DEGREE;
    const step = pointer?.shift ? TURN_STEP : 1;
    const yaw = wrapped(step * Math.round(wanted / step));
    context.setHint(`${yaw}°. Shift turns in steps of ${TURN_STEP}°.`);
    return facing(from, yaw);
  };
  const resize = (from: Thing, position: Vec3): Thing => {
    const next = scaled(from, clamp(new Vector3(...position).sub(base).dot(up) / top, 0.1, 10));
    context.setHint(`${next.scale[1]} times its model's size.`);
    return next;
  };
  return [
    {
      id: 'move',
      label: `Move the ${name}`,
      position: thing.position,
      drag: (pointer) =>
        drag((from, to) => {
          const y = isSolid() ? undefined : context.heightAt(to[0], to[2]);
          return carried(context, from, [to[0], y ?? to[1], to[2]]);
        }, !pointer),
      remove,
    },
    {
      id: 'turn',
      label: `Turn the ${name}`,
      shape: 'ring',
      position: base.clone().addScaledVector(front, reach).toArray(),
      constraint: { plane: up.toArray() },
      step: reach / 10,
      drag: (pointer) => drag(turn, !pointer),
      remove,
    },
    {
      id: 'resize',
      label: `Resize the ${name}`,
      shape: 'arrow',
      position: base.clone().addScaledVector(up, top).toArray(),
      constraint: { line: up.toArray() },
      step: top / 20,
      drag: (pointer) => drag(resize, !pointer),
      remove,
    },
  ];
}
