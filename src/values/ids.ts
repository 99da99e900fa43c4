/** Integers per id: a cell's x and z, and a slot in that cell. */
export const ID_STRIDE = 3;

/** Stable ids as integer columns. An id names a place, never a position in a list. */
export interface Ids {
  /** The salt of the node that made them. */
  readonly prefix: string;
  /** `ID_STRIDE` safe integers per row. */
  readonly parts: Float64Array;
}

/** The id of one row as every format writes it, such as `woods/12,-3/5`. */
export function formatId(ids: Ids, row: number): string {
  const at = row * ID_STRIDE;
  return `${ids.prefix}/${ids.parts[at]},${ids.parts[at + 1]}/${ids.parts[at + 2]}`;
}
