/** Where a road is carried by a bridge: from one station on firm ground to another. */
export type Span = readonly [first: number, last: number];

/** A planned road: its centre line as stations a metre or two apart. Plain data. */
export interface Route {
  /** Stable, such as `lane/0,0/0`. The ids of its pieces start with it. */
  readonly id: string;
  readonly x: Float64Array;
  /** The height of its surface. */
  readonly y: Float64Array;
  readonly z: Float64Array;
  /** Full width at each station. */
  readonly widths: Float64Array;
  /** If it is banked: by how much its right edge lies below its centre at each station, and its left edge above. */
  readonly banks?: Float64Array;
  readonly spans: readonly Span[];
  /** Whether its last station repeats its first. */
  readonly closed?: boolean;
}
