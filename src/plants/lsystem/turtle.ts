import type { Color } from '../../math/color.js';
import { Random } from '../../math/random.js';
import type { Vec3 } from '../../values/box.js';
import { checkLimit } from '../../values/limits.js';
import { SkeletonBuilder } from '../skeleton.js';
import {
  checkTurtleOptions,
  DEFAULT_ANGLE,
  type Drawing,
  LEAF_COLORS,
  paletteOf,
  STEM_COLORS,
  type TurtleOptions,
} from './drawing.js';
import { finishDrawing, UNSIZED } from './finish-drawing.js';
import { axisOf, bendToward, HEADING, LEFT, level, turn, UP, UPRIGHT } from './frame.js';
import { aritiesOf, CODES, checkWord, type Word } from './grammar.js';
import { Outlines } from './outlines.js';
import { Command, commandOf } from './turtle-commands.js';

// The turtle's state is one array, its frame and then these, so that a branch saves it with one copy.
const POSITION = 9;
const LENGTH = 12;
const WIDTH = 13;
const COLOR = 14;
/** The last node drawn. */
const NODE = 15;
/** 1 while the turtle stands on that node. */
const JOINED = 16;
const STATE = 17;

/** What `!` with no value leaves of the width. */
const NARROWING = Math.SQRT1_2;
/** Of the step, for a grammar that sets some widths but not the first. */
const FIRST_WIDTH = 0.1;

class Turtle {
  readonly wood = new SkeletonBuilder();
  readonly outlines = new Outlines();
  private readonly state = new Float64Array(STATE);
  private readonly saved: Float64Array;
  private readonly random: Random;
  private readonly stemColor: (index: number) => Color;
  private readonly leafColor: (index: number) => Color;
  private depth = 0;

  constructor(
    private readonly options: TurtleOptions,
    width: number,
    deepest: number,
  ) {
    this.saved = new Float64Array(STATE * deepest);
    this.random = new Random(options.seed ?? 0, 'wobble');
    this.stemColor = paletteOf(options.colors ?? STEM_COLORS);
    this.leafColor = paletteOf(options.leafColors ?? LEAF_COLORS);
    this.state.set(UPRIGHT);
    this.state[LENGTH] = options.length ?? 1;
    this.state[WIDTH] = width;
    this.addNode(-1);
  }

  /** `value` and `second` are the module's first parameters, where it has them. */
  obey(command: number, value?: number, second?: number): void {
    const { state } = this;
    if (command <= Command.moveUnmarked) this.advance(command, value ?? state[LENGTH]);
    else if (command <= Command.rollRight) this.rotate(command, value ?? this.options.angle ?? DEFAULT_ANGLE);
    else if (command === Command.push) this.push();
    else if (command === Command.pop) this.pop();
    else if (command === Command.turnAround) turn(state, HEADING, LEFT, 180);
    else if (command === Command.level) level(state);
    else if (command === Command.narrow) state[WIDTH] = value ?? state[WIDTH] * NARROWING;
    else if (command === Command.widen) state[WIDTH] = value ?? state[WIDTH] / NARROWING;
    else if (command === Command.nextColor) state[COLOR] = value ?? state[COLOR] + 1;
    else if (command === Command.previousColor) state[COLOR] = value ?? state[COLOR] - 1;
    else if (command === Command.startPolygon) this.outlines.start(state[NODE]);
    else if (command === Command.mark) this.mark();
    else if (command === Command.endPolygon) this.outlines.end();
    else if (command === Command.leaf) this.leaf(value, second);
  }

  private get position(): Vec3 {
    return axisOf(this.state, POSITION);
  }

  private addNode(parent: number): void {
    const { state } = this;
    const radius = Math.max(state[WIDTH], 0) / 2;
    state[NODE] = this.wood.addNode(parent, this.position, radius, this.depth, this.stemColor(state[COLOR]));
    state[JOINED] = 1;
  }

  private mark(): void {
    this.outlines.mark(this.position, this.leafColor(this.state[COLOR]));
  }

  private advance(command: number, length: number): void {
    if (length === 0) return;
    const { state, outlines } = this;
    const outlining = outlines.marked >= 0;
    const marks = outlining && (command === Command.draw || command === Command.move);
    const draws = command === Command.draw || (command === Command.drawUnmarked && !outlining);
    if (marks && outlines.marked === 0) this.mark();
    if (draws && !state[JOINED]) this.addNode(-1);
    for (let axis = 0; axis < 3; axis++) state[POSITION + axis] += length * state[HEADING + axis];
    if (draws) this.addNode(state[NODE]);
    else state[JOINED] = 0;
    if (marks) this.mark();
    if (draws && !outlining && this.options.tropism) bendToward(state, this.options.tropism);
  }

  private rotate(command: number, degrees: number): void {
    const { state } = this;
    // An outline that wobbled would not close.
    const wobble = this.outlines.marked < 0 ? this.options.wobble : 0;
    const angle = wobble ? degrees + this.random.between(-wobble, wobble) : degrees;
    if (command <= Command.right) turn(state, HEADING, LEFT, command === Command.left ? angle : -angle);
    else if (command <= Command.up) turn(state, HEADING, UP, command === Command.up ? angle : -angle);
    else turn(state, UP, LEFT, command === Command.rollLeft ? angle : -angle);
  }

  private push(): void {
    const { state, options } = this;
    this.saved.set(state, STATE * this.depth++);
    state[LENGTH] *= options.lengthDecay ?? 1;
    state[WIDTH] *= options.widthDecay ?? 1;
  }

  private pop(): void {
    const { state, saved } = this;
    const start = STATE * --this.depth;
    for (let index = 0; index < STATE; index++) state[index] = saved[start + index];
  }

  private leaf(length = this.options.leafLength, width?: number): void {
    if (length !== undefined && length <= 0) return;
    const { state, position } = this;
    this.wood.addLeaf({
      node: state[NODE],
      position,
      direction: axisOf(state, HEADING),
      normal: axisOf(state, UP),
      length: length ?? UNSIZED,
      width: width === undefined ? UNSIZED : Math.abs(width),
      color: this.leafColor(state[COLOR]),
    });
  }
}

function commandsOf({ alphabet }: Word, { stemSymbols = [], leafSymbols = [] }: TurtleOptions): Uint8Array {
  return Uint8Array.from({ length: CODES }, (_, code) => {
    const name = alphabet[code]?.name ?? '';
    if (stemSymbols.includes(name)) return Command.draw;
    return leafSymbols.includes(name) ? Command.leaf : commandOf(name);
  });
}

/** How many segments, leaves and corners a word draws at most, and how deep its branches nest. */
export function surveyWord(word: Word, options: TurtleOptions): { parts: number; deepest: number } {
  const commands = commandsOf(word, options);
  const counts = new Float64Array(Command.leaf + 1);
  let [deepest, outlining] = [0, 0];
  for (let at = 0; at < word.symbols.length; at++) {
    const command = commands[word.symbols[at]];
    counts[command]++;
    if (command === Command.push) deepest = Math.max(deepest, counts[Command.push] - counts[Command.pop]);
    if (command === Command.move && counts[Command.startPolygon] > counts[Command.endPolygon]) outlining++;
  }
  const drawn = [Command.draw, Command.drawUnmarked, Command.mark, Command.leaf, Command.startPolygon];
  return { parts: drawn.reduce((sum, command) => sum + counts[command], outlining), deepest };
}

/**
 * Walks a turtle through a word. It starts at the origin heading up, and turns in its own frame.
 *
 * @example
 * const { skeleton } = drawWord(rewrite(grammar), { angle: 22.5, length: 0.2, tropism: [0, -0.1, 0] });
 */
export function drawWord(word: Word, options: TurtleOptions = {}): Drawing {
  checkWord(word, 'drawWord');
  checkTurtleOptions(options);
  const { parts, deepest } = surveyWord(word, options);
  checkLimit('lsystemParts', parts, 'segments, leaves and corners to draw', 'Use fewer steps.');
  checkLimit('lsystemParts', deepest, 'branches within one another', 'Use fewer steps.');
  const { symbols, parameters, alphabet } = word;
  const [commands, arities] = [commandsOf(word, options), aritiesOf(alphabet)];
  const widthKinds = alphabet.filter((kind) => kind?.name === '!' || kind?.name === '#');
  const sized = options.width !== undefined || widthKinds.some((kind) => kind?.arity);
  const turtle = new Turtle(options, options.width ?? FIRST_WIDTH * (options.length ?? 1), deepest);
  for (let at = 0, parameter = 0; at < symbols.length; at++) {
    const command = commands[symbols[at]];
    const arity = arities[symbols[at]];
    if (command !== Command.none) {
      turtle.obey(
        command,
        arity > 0 ? parameters[parameter] : undefined,
        arity > 1 ? parameters[parameter + 1] : undefined,
      );
    }
    parameter += arity;
  }
  const tapered = widthKinds.length > 0 || (options.widthDecay ?? 1) !== 1;
  const drawing = { skeleton: turtle.wood.finish(), polygons: turtle.outlines.finish() };
  return finishDrawing(drawing, { ...options, widths: sized ? 'given' : tapered ? 'relative' : 'none' });
}
