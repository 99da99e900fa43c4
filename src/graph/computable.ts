import type { Vec2 } from '../values/box.js';
import type { Output } from './handles.js';
import type { PointChoice } from './point-choice.js';

/** A value that the seed picks. */
export type Draw<Value> =
  | ([Extract<Value, number>] extends [never] ? never : { $random: Computable<Vec2> } | { $integer: Computable<Vec2> })
  | { $choice: readonly (Value | `$${string}`)[] };

/** What may stand for a position, or for a list in which positions are allowed. */
type PointsFor<Value> = Value extends Vec2 ? Output<'points'> | PointChoice : never;

type Within<Value> = Value extends Output
  ? Value
  : Value extends object
    ?
        | { [Key in keyof Value]: Computable<Value[Key]> }
        | PointsFor<Value extends Vec2 ? Value : Value[keyof Value & number]>
    : Value;

/** A value as code may write it: any part may be a parameter or a draw, and positions may come from a node. */
export type Computable<Value> = Within<Value> | `$${string}` | Draw<Value>;
