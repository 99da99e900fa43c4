import { PALETTE } from 'worldloom/masonry';
import { isRecord } from '../../document/data.js';
import type { ActiveTool, ToolContext, ToolPointer } from '../tool.js';
import { bodyOf, placeNear } from './bodies.js';
import { changeNodes, preview, settledNode } from './drafts.js';
import { riseOf } from './house-model.js';
import type { NodeData } from './node-changes.js';
import { type ColorName, useBuildSettings } from './settings.js';
import { isMasonry } from './sketcher.js';

const PARTS = { color: 'walls', roofColor: 'roof', trimColor: 'trim', shutterColor: 'shutters' };
const USUAL = { color: 'limestone', roofColor: 'terracotta', trimColor: 'chalk', shutterColor: 'verdigris' };

interface Target {
  readonly name: string;
  readonly node: NodeData;
  readonly key: keyof typeof PARTS;
}

function targetUnder(context: ToolContext, pointer: ToolPointer): Target | undefined {
  const picked = context.pick(pointer);
  const node = picked && settledNode(picked.node);
  if (!picked || !isMasonry(node)) return undefined;
  const { painted } = useBuildSettings.getState();
  const house = bodyOf(context, picked.node, placeNear(node, picked.point))?.house;
  const isRoof = house !== undefined && riseOf(house) > 0 && picked.point[1] > house.eaves - 0.15;
  return { name: picked.node, node, key: painted !== 'surface' ? painted : isRoof ? 'roofColor' : 'color' };
}

function colorOf({ node, key }: Target): ColorName {
  const color = node[key] ?? (node.type === 'wall' && key === 'trimColor' ? node.color : undefined) ?? USUAL[key];
  return (typeof color === 'number' ? Object.keys(PALETTE)[color] : color) as ColorName;
}

/** All of a wall takes the colour, so its points lose their own. */
function recolored({ node, key }: Target, color: ColorName): NodeData {
  if (key !== 'color' || !Array.isArray(node.through)) return { ...node, [key]: color };
  const plain = ({ color: _, ...point }: NodeData): NodeData => point;
  return { ...node, color, through: node.through.map((point) => (isRecord(point) ? plain(point) : point)) };
}

/** Tries the chosen colour on what is under the pointer, and keeps it on a click. With Alt, a click takes its colour. */
export function paintColors(context: ToolContext): ActiveTool {
  let shown = '';
  const show = (target?: Target): void => {
    const { color } = useBuildSettings.getState();
    const wanted = target ? `Click to colour the ${PARTS[target.key]} of “${target.name}” in ${color}.` : '';
    if (wanted === shown) return;
    shown = wanted;
    preview(target && { [target.name]: recolored(target, color) });
    context.setHint(wanted || undefined);
    context.setCursor(target && 'pointer');
  };
  return {
    move: (pointer) => void show(pointer.alt || pointer.pressed ? undefined : targetUnder(context, pointer)),
    click(pointer) {
      const target = targetUnder(context, pointer);
      if (!target) return false;
      const { name, key } = target;
      const { color } = useBuildSettings.getState();
      if (pointer.alt) useBuildSettings.setState({ color: colorOf(target) });
      else changeNodes(`Colour the ${PARTS[key]} of ${name}`, () => ({ [name]: recolored(target, color) }));
      show();
      return true;
    },
    leave: () => show(),
    dispose: () => show(),
  };
}
