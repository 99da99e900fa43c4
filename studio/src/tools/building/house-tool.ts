import type { Vec2 } from 'worldloom';
import type { House } from 'worldloom/masonry';
import { clamp, DEGREE } from 'worldloom/math';
import { selectNode } from '../../app/selection.js';
import { Lines } from '../placing/lines.js';
import { along, fromAbove, gapBetween, roundedPlace, roundedTo, turned } from '../plane.js';
import type { ActiveTool, ScreenPoint, ToolContext, ToolPointer } from '../tool.js';
import { preview } from './drafts.js';
import type { HouseNode } from './house-model.js';
import { addToLand, anchorsBut, markAt, nameFor, previewNew, snapped } from './new-nodes.js';
import { eyeOf, inMetres } from './places.js';
import { useBuildSettings } from './settings.js';
import { prepareAround } from './sketcher.js';

/** A press that moves fewer pixels builds one of the usual size. */
const LEAST_DRAG = 8;
const SIDES = { least: 2.5, most: 80 };
const RADII = { least: 1.3, most: 30 };
const USUAL_ROOFS = { house: 'gable', tower: 'cone' };

/** From corner to corner. Its door faces the way of `yaw`. */
function houseBetween(from: Vec2, to: Vec2, yaw: number): Partial<HouseNode> {
  const reach = turned(along(to, from, -1), -yaw);
  const [width, depth] = reach.map((side) => clamp(roundedTo(Math.abs(side), 0.1), SIDES.least, SIDES.most));
  const diagonal = turned([reach[0] < 0 ? -width : width, reach[1] < 0 ? -depth : depth], yaw);
  return { center: roundedPlace(along(from, diagonal, 0.5)), size: [width, depth], yaw: yaw || undefined };
}

/** Drags out a house from a corner, or a tower from its middle. It faces the camera. */
export function dragOutHouses(context: ToolContext, type: House['type']): ActiveTool {
  const guides = new Lines(context);
  let press: { name: string; from: Vec2; pointer: ScreenPoint; yaw: number; node: HouseNode } | undefined;

  const aim = (pointer: ToolPointer): Vec2 | undefined => {
    const ground = context.ground(pointer);
    const aimed = ground && snapped(context, ground, pointer, type === 'tower' && !press ? anchorsBut() : []);
    if (aimed && !press) prepareAround(aimed);
    guides.set('aim', aimed && !press ? [markAt(context, aimed)] : []);
    return aimed;
  };
  const build = (shape: Partial<HouseNode>): HouseNode => {
    const roof = useBuildSettings.getState().roofs[type];
    return { type, ...shape, roof: roof === USUAL_ROOFS[type] ? undefined : roof };
  };
  const stop = (): void => {
    press = undefined;
    preview();
    context.setHint();
  };

  return {
    down(pointer) {
      const from = aim(pointer);
      if (!from) return false;
      const [x, z] = along(fromAbove(eyeOf(context)), from, -1);
      const yaw = roundedTo(Math.atan2(x, z) / DEGREE, 15);
      selectNode(undefined);
      press = { name: nameFor(type), from, pointer, yaw, node: build({ center: from, yaw: yaw || undefined }) };
      return true;
    },
    move(pointer) {
      const to = aim(pointer);
      if (!press || !to) return false;
      const { name, from, yaw } = press;
      const isStill = Math.hypot(pointer.x - press.pointer.x, pointer.y - press.pointer.y) < LEAST_DRAG;
      if (isStill && !press.node.size && !press.node.radius) return true;
      const radius = clamp(roundedTo(gapBetween(from, to), 0.1), RADII.least, RADII.most);
      const node = build(
        type === 'house' ? houseBetween(from, to, yaw) : { center: from, radius, yaw: yaw || undefined },
      );
      const refusal = previewNew(name, node);
      if (!refusal) press.node = node;
      const sides = type === 'house' ? (node.size as Vec2) : [2 * radius];
      context.setHint(refusal ?? sides.map(inMetres).join(' by '));
      return true;
    },
    up() {
      if (press) addToLand(`Build a ${type}`, press.name, press.node);
      stop();
      return true;
    },
    cancel: stop,
    leave: () => guides.set('aim'),
    frame: () => guides.draw(),
    dispose() {
      stop();
      guides.dispose();
    },
  };
}
