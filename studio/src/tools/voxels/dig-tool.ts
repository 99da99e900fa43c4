import { Pickaxe } from 'lucide-react';
import type { Vec3 } from 'worldloom';
import { clamp } from 'worldloom/math';
import type { Volume } from 'worldloom/values';
import { attempt } from '../../app/notices.js';
import { applyChanges } from '../../document/store.js';
import { useLive } from '../../live/store.js';
import { Lines } from '../placing/lines.js';
import { sizeStepOf } from '../placing/size-keys.js';
import { rounded } from '../plane.js';
import type { ActiveTool, Tool, ToolContext, ToolPointer } from '../tool.js';
import { changeTip, formOf, MOST_BLOCKS, materialOf, Options, useSettings, volumeOf, WIDTHS } from './settings.js';
import { blocksFrom, byAxis, faceAt, type Shape, shapeAround, stepsBetween } from './shapes.js';
import { silhouetteOf, wireframeOf } from './wireframe.js';

/** What a press would dig or place, and how a drag adds to it. */
interface Cut {
  readonly volume: Volume;
  readonly digs: boolean;
  shapes: Shape[];
  extend(pointer: ToolPointer): void;
}

/** Blocks that a dragged box may reach from where it began: near the horizon, a pixel is many. */
const LONGEST_SIDE = 128;
/** As shares of the width. */
const STEP = 0.3;
const BLEND = 0.15;
/** A drag that passes the edge of a cliff must not bore through the air to what lies behind it. */
const MOST_STEPS = 12;

/** The blocks of a rectangle on the face that was pressed. */
function rectangle(context: ToolContext, volume: Volume, digs: boolean, point: Vec3, { ray }: ToolPointer): Cut {
  const voxelSize = volume.cellSize;
  const face = faceAt(point, ray.direction.toArray(), voxelSize);
  const brush = { size: useSettings.getState().blocks.size, digs, voxelSize };
  const normal = byAxis((axis) => Number(axis === face.axis));
  const cut: Cut = {
    volume,
    digs,
    shapes: [blocksFrom(face, face.cell, brush)],
    extend(pointer) {
      const at = context.onPlane(pointer, point, normal);
      const within = (block: number, from: number): number => clamp(block, from - LONGEST_SIDE, from + LONGEST_SIDE);
      const to = at && byAxis((axis) => within(Math.floor(at[axis] / voxelSize), face.cell[axis]));
      if (to) cut.shapes = [blocksFrom(face, to, brush)];
    },
  };
  return cut;
}

/** Shapes along the pointer's way over the surface. */
function furrow(context: ToolContext, volume: Volume, digs: boolean, point: Vec3): Cut {
  const { shape, size } = useSettings.getState()[formOf(volume)];
  // A narrower one might hold no block's middle, or no sample.
  const width = formOf(volume) === 'blocks' ? Math.max(size, 2) * volume.cellSize : Math.max(size, 2 * volume.cellSize);
  let last = point;
  const cut: Cut = {
    volume,
    digs,
    shapes: [shapeAround(point, width, shape === 'ball')],
    extend(pointer) {
      const at = context.ground(pointer);
      const steps = at ? stepsBetween(last, at, STEP * width) : [];
      const places = steps.length > MOST_STEPS ? [at as Vec3] : steps;
      cut.shapes.push(...places.map((place) => shapeAround(place, width, shape === 'ball')));
      last = places.at(-1) ?? last;
    },
  };
  return cut;
}

function cutAt(context: ToolContext, pointer: ToolPointer): Cut | undefined {
  const volume = volumeOf(useLive.getState());
  const point = volume && context.ground(pointer);
  if (!volume || !point) return undefined;
  const { mode, blocks } = useSettings.getState();
  const digs = (mode === 'dig') !== pointer.ctrl;
  return formOf(volume) === 'blocks' && blocks.shape === 'box'
    ? rectangle(context, volume, digs, point, pointer)
    : furrow(context, volume, digs, point);
}

function commit({ volume, digs, shapes }: Cut): void {
  const edits = shapes.map((shape) => {
    const blend = formOf(volume) === 'smooth' && 'radius' in shape ? { blend: rounded(2 * shape.radius * BLEND) } : {};
    return digs ? { dig: { ...shape, ...blend } } : { fill: { ...shape, ...blend, material: materialOf(volume) } };
  });
  applyChanges(
    digs ? 'Dig' : `Place ${materialOf(volume)}`,
    edits.map((value) => ({ op: 'append', path: ['edits'], value })),
  );
}

function activate(context: ToolContext): ActiveTool {
  const lines = new Lines(context);
  /** Made, but not in the picture yet. */
  const pending = new Set<Cut>();
  let pointer: ToolPointer | undefined;
  let cut: Cut | undefined;
  let isDragging = false;

  const draw = (): void => {
    const eye = context.view.toWorld(context.camera.position).toArray();
    const made = [...pending, ...(isDragging && cut ? [cut] : [])].flatMap(({ shapes }) => shapes);
    const last = cut?.shapes.at(-1);
    lines.set(
      'made',
      made.flatMap((shape) => silhouetteOf(shape, eye)),
      'trail',
    );
    lines.set('tip', last && wireframeOf(last, eye), cut?.digs ? 'removed' : 'chosen');
  };
  const aim = (): void => {
    if (!isDragging) cut = pointer && cutAt(context, pointer);
    draw();
  };
  const unsubscribe = useSettings.subscribe(aim);

  return {
    down(event) {
      pointer = event;
      cut = cutAt(context, event);
      isDragging = cut !== undefined;
      draw();
      return isDragging;
    },
    move(event) {
      pointer = event;
      if (isDragging) cut?.extend(event);
      aim();
      return isDragging;
    },
    up(event) {
      const done = cut;
      if (!done || !isDragging) return false;
      done.extend(event);
      isDragging = false;
      pending.add(done);
      void attempt(() => commit(done))
        .then(() => context.shown())
        .then(() => {
          pending.delete(done);
          aim();
        });
      return true;
    },
    cancel() {
      isDragging = false;
      aim();
    },
    leave() {
      pointer = undefined;
      aim();
    },
    key(event) {
      const [step, volume] = [sizeStepOf(event), volumeOf(useLive.getState())];
      if (step === 0 || !volume) return false;
      const { blocks, smooth } = useSettings.getState();
      const size =
        formOf(volume) === 'blocks'
          ? clamp(blocks.size + step, 1, MOST_BLOCKS)
          : clamp(Number((smooth.size * 1.25 ** step).toPrecision(2)), WIDTHS.low, WIDTHS.high);
      changeTip(volume, { size });
      return true;
    },
    frame: draw,
    dispose() {
      pointer = undefined;
      unsubscribe();
      lines.dispose();
    },
  };
}

export const digTool: Tool = {
  id: 'dig',
  label: 'Dig and place',
  icon: Pickaxe,
  key: 'X',
  hint: 'Click or drag. Ctrl swaps Dig and Place; [ and ] set the width.',
  cursor: 'crosshair',
  unavailable: (live) => (volumeOf(live) ? undefined : 'Only a world of blocks or a smooth volume can be dug.'),
  Options,
  activate,
};
