import type { Box } from '../values/box.js';

/** Costly work on the cells of a node's own lattice. A place names a cell, and it and a result are plain data. */
export interface Regions<Place, Result> {
  /** The places that the node's values need for a box. */
  within(box: Box): Place[];
  /** The other places that computing one asks for. */
  needs(place: Place): Place[];
  /** Must cover the place and all that its result depends on. */
  key(place: Place): string;
  compute(place: Place): Result;
  /** How many samples of its own lattice a box holds. */
  samples(box: Box): number;
  /** How many ground samples cost as much as one of its own. */
  readonly cost: number;
  /** Set it if far tiles go without them, or if their keys are too slow for a view's own thread. */
  readonly buildsOnly?: boolean;
}

/** A node's regions as hosts see them: `key` is the name in the cache, and `compute` goes through the cache. */
export type RegionTask = Regions<unknown, unknown> & { readonly node: string };
