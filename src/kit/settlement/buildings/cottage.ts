// Cottages: a main range, and what has been built on to it.

import type { Random } from '../../../math/random.js';
import type { Vec2, Vec3 } from '../../../values/box.js';
import { move } from '../../../values/vectors.js';
import { BLOOM, LIMEWASH, PAINT, ROOFING, STONE, WOOD } from '../colors.js';
import type { Drawing } from '../model.js';
import { BOTH, pick } from '../shapes.js';
import type { Sketch } from '../sketch.js';
import { DOORSTEP, doorAt, drawPosts, drawWings } from './draw-wings.js';
import type { Palette } from './traditions.js';
import { baysOf, withWindows } from './windows.js';
import { COURSE, type Hole, type Roof, type Style, slopeOf, type WallFinish, type Wing } from './wing.js';

export interface CottageDesign {
  /** `gabled` turns its gable to the lane, `L` has a wing in front at one end, and `T` one behind, in the middle. */
  readonly plan: 'plain' | 'gabled' | 'L' | 'T';
  /** One and a half has rooms in the roof. */
  readonly storeys: 1 | 1.5 | 2;
  /** `jettied` has two storeys, the upper of timber, which overhangs stone. */
  readonly finish: Exclude<WallFinish, 'boarded'> | 'jettied';
  readonly roofing: keyof typeof ROOFING;
  readonly palette: Palette;
  readonly hipped?: boolean;
  readonly extras?: readonly ('porch' | 'lean-to' | 'dormers')[];
  /** Metres added to the length of its main range. */
  readonly longer?: number;
}

const EAVES = { 1: 11 * COURSE, 1.5: 13 * COURSE, 2: 19 * COURSE };
/** Metres from the wall to the front of a porch. */
const PORCH = 1.25;
const JETTY = { height: 10 * COURSE, reach: 0.25 };

function styleOf(random: Random, { roofing, finish, palette }: CottageDesign): Style {
  const { stones, washes, infills, timber } = palette;
  return {
    stone: STONE[pick(random, stones)],
    trim: finish === 'limewash' ? STONE.limestone : STONE.chalk,
    wall: LIMEWASH[pick(random, finish === 'limewash' ? washes : infills)],
    timber: WOOD[timber],
    roofing: ROOFING[roofing],
    paint: pick(random, [PAINT.teal, PAINT.blue, PAINT.green, PAINT.red]),
    thatched: roofing === 'thatch',
    shutters: random.next() < (finish === 'timbered' ? 0.3 : 0.8),
    flowers: random.next() < 0.7 ? pick(random, [BLOOM.red, BLOOM.pink, BLOOM.yellow]) : undefined,
    overgrown: pick(random, [0, 0.2, 0.4]),
  };
}

/** The wing, or for a jettied one its two storeys, the lower first. */
function storeysOf(wing: Wing, jettied: boolean): Wing[] {
  if (!jettied) return [wing];
  const size: Vec2 = [wing.size[0] + 2 * JETTY.reach, wing.size[1] + 2 * JETTY.reach];
  return [
    { ...wing, finish: 'stone', eaves: JETTY.height, roof: undefined },
    { ...wing, size, base: JETTY.height, holes: [] },
  ];
}

/** It runs from under the main ridge to `reach` metres past the wall in front, or with a `way` of -1 behind. */
function crossWing(main: Wing, roof: Roof, x: number, width: number, reach: number, way: number): Wing {
  const from = roof.form === 'hip' ? -width / 2 : roof.overhang + 0.3;
  const to = Math.max(main.size[1] / 2 + reach, from + width + 0.1);
  return { ...main, center: [x, (way * (from + to)) / 2], size: [width, to - from], roof: { ...roof, chimneys: [] } };
}

function dormer(main: Wing, roof: Roof, x: number): Wing {
  const front = main.size[1] / 2 - 0.35;
  const base = main.eaves + 0.35 * slopeOf(main);
  return {
    center: [x, front - 0.95],
    size: [1.3, 1.9],
    base: base - 0.1,
    eaves: base + 1.15,
    finish: 'limewash',
    roof: { ...roof, form: 'gable', pitch: 42, overhang: 0.14, gables: 'limewash', chimneys: [] },
    holes: [{ kind: 'window', side: 0, along: 0, sill: base + 0.35, width: 0.66, height: 0.68, shape: 'square' }],
  };
}

/** Half of a low wing, whose ridge lies in the end wall of the main one. */
function leanTo({ size: [width, depth], eaves }: Wing, finish: WallFinish, way: number): Wing {
  const length = Math.min(depth - 0.9, 4.6);
  const roof: Roof = { form: eaves > 4 ? 'gable' : 'hip', pitch: 30, overhang: 0.28 };
  return { center: [way * (width / 2 - 0.1), -0.1], size: [length - 0.1, length], eaves: 8 * COURSE, finish, roof };
}

function mainRange(random: Random, design: CottageDesign, way: number): Wing & { roof: Roof } {
  const { plan, storeys, roofing, longer = 0 } = design;
  const finish = design.finish === 'jettied' ? 'timbered' : design.finish;
  const length = random.between(7.4, 8.3) + longer + (plan === 'L' ? 0.8 : 0);
  const span = random.between(5.1, 5.7);
  const hipped = design.hipped || roofing === 'thatch';
  const hearth = hipped ? (length - span) / 2 + 0.2 : length / 2 - 1;
  const gabled = plan === 'gabled';
  const roof: Roof = {
    form: hipped ? 'hip' : 'gable',
    pitch: random.between(46, 53),
    overhang: roofing === 'thatch' ? 0.5 : 0.4,
    gables: finish === 'timbered' ? finish : pick(random, [finish, 'timbered', gabled ? 'timbered' : 'boarded']),
    chimneys: (longer > 0 ? BOTH : [-way]).map((end) => (gabled ? [0.7 * end, -1.6] : [end * hearth, -0.45])),
  };
  return {
    center: [0, 0],
    size: gabled ? [span + 0.2, length - 0.6] : [length, span],
    eaves: EAVES[storeys],
    finish,
    roof,
  };
}

/** The door, in the bay nearest the middle. A narrow wall has just room for a small window beside it. */
function frontHoles([width]: Vec2, way: number, shape: Hole['shape']): Hole[] {
  const bays = baysOf(width);
  if (width > 5) return [doorAt(way * bays[bays.length >> 1], shape)];
  const window: Hole = {
    kind: 'window',
    side: 0,
    along: way * 0.95,
    sill: 1.1,
    width: 0.68,
    height: 1.04,
    shape: 'square',
  };
  return [doorAt(-way * 0.85, shape), window];
}

/** Draws its floor and posts before a door, and gives its roof. */
function drawPorch(sketch: Sketch, [x, , z]: Vec3, style: Style): Wing {
  const roof: Roof = { form: 'gable', pitch: 42, overhang: 0.22 };
  const porch: Wing = { center: [x, z + PORCH - 1.05], size: [1.9, 2], eaves: 2.35, finish: 'open', roof };
  drawPosts(sketch, porch, style, [0]);
  sketch.block([x, 0, z + PORCH / 2], [2, 0.07, PORCH], style.stone);
  return porch;
}

export function cottage(design: CottageDesign): Drawing {
  const { plan, finish, extras = [] } = design;
  return (sketch) => {
    const { random } = sketch;
    const style = styleOf(random, design);
    const way = pick(random, BOTH);
    const main = mainRange(random, design, way);
    const {
      roof,
      size: [length],
    } = main;
    const cross = random.between(4.3, 4.7);
    const ranges: Wing[] = [main];
    if (plan === 'L') ranges.unshift(crossWing(main, roof, way * (length / 2 - cross / 2 - 0.45), cross, 2, 1));
    if (plan === 'T') ranges.push(crossWing(main, roof, 0, cross, 2.6, -1));

    // The door is in the foremost wall, so that a path can come straight to it.
    const [front, ...others] = ranges;
    const holes = frontHoles(front.size, way, finish === 'timbered' ? 'square' : 'arched');
    const door: Vec3 = [front.center[0] + holes[0].along, 0, front.center[1] + front.size[1] / 2];
    const wings = [{ ...front, holes }, ...others].flatMap((wing) => storeysOf(wing, finish === 'jettied'));
    if (extras.includes('lean-to')) wings.push(leanTo(main, pick(random, ['stone', 'limewash']), -way));
    if (extras.includes('dormers'))
      for (const end of plan === 'L' ? [-way * 1.3] : BOTH) wings.push(dormer(main, roof, end * length * 0.22));
    if (extras.includes('porch')) wings.push(drawPorch(sketch, door, style));
    drawWings(sketch, withWindows(sketch, wings), style);
    return { door: move(door, [0, 0, extras.includes('porch') ? PORCH : DOORSTEP]) };
  };
}
