/** What a module makes the turtle do. Numbers, so that a table by code can hold them. */
export const Command = {
  none: 0,
  draw: 1,
  drawUnmarked: 2,
  move: 3,
  moveUnmarked: 4,
  left: 5,
  right: 6,
  down: 7,
  up: 8,
  rollLeft: 9,
  rollRight: 10,
  turnAround: 11,
  level: 12,
  push: 13,
  pop: 14,
  narrow: 15,
  widen: 16,
  nextColor: 17,
  previousColor: 18,
  startPolygon: 19,
  mark: 20,
  endPolygon: 21,
  leaf: 22,
} as const;

/** In the order of `Command`, from 1. */
const SYMBOLS = "FGfg+-&^\\/|$[]!#'`{.}~";

/** An F with a subscript, such as `Fl` or `F_r`, draws as F does. */
export function commandOf(name: string): number {
  if (/^F_?[a-z\d]$/.test(name)) return Command.draw;
  return name.length === 1 ? SYMBOLS.indexOf(name) + 1 : Command.none;
}
