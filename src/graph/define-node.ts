import { z } from 'zod';
import type { Box } from '../values/box.js';
import type { Field } from '../values/field.js';
import type { Land } from '../values/land.js';
import { type ErrorCode, type Problem, WorldloomError } from '../values/problem.js';
import type { Samples } from '../values/samples.js';
import { lazy, type ValueKind, type Values } from '../values/value.js';
import type { Computable } from './computable.js';
import { type DeclaredNode, type Output, TARGET } from './handles.js';
import type { Path } from './references.js';
import type { Regions } from './regions.js';

/** What decides a value inside a box, besides the node's type, revision and seed. */
export interface Dependence {
  /** How far beyond a box, in metres, the node reads its inputs. Default 0. */
  reach?: number | (() => number);
  /**
   * For parameters that lie somewhere in the world: by name, the part of each that reaches the box. These replace the
   * whole parameters in the key, so that an edit changes only nearby keys. Other names add to the key.
   */
  local?: (box: Box) => Record<string, unknown>;
}

/** Work done a step at a time, so that it can be cancelled. It yields how far it is, from 0 to 1. */
export type Steps<Result> = Generator<number, Result, void>;

/** A warning whose figure is summed over the tiles of a build, and given only if that is above zero. */
export interface Tally {
  /** `output` is the world's, if that is a land, for what later nodes have a hand in. */
  count(box: Box, output?: Land): number;
  /** What lies outside the world's bounds, where no tile looks. */
  beyond?(bounds: Box): number;
  /** `box` is all that was counted. */
  warning(total: number, box: Box, output?: Land): Problem;
}

/** What a node's `evaluate` is given besides its parameters. */
export interface NodeContext {
  readonly name: string;
  /** The node's name, unless the document gives it a `salt`. It starts the ids of what the node places. */
  readonly salt: string;
  /** The world's seed and the node's salt together. Give it to kernels. */
  readonly seed: string;
  /** Absent in an endless world. Read it in `evaluate` itself: it then enters the node's keys. */
  readonly bounds: Box | undefined;
  /** @internal For nodes that build more than things, and so must know an author's edits beforehand. */
  readonly editor: unknown;
  /** Makes the `key` function of a value. */
  keyFor(dependence?: Dependence): (box: Box) => string;
  /** Makes a field with its key. It inherits the finest `spacing` of the node's input fields. */
  field(
    sample: (samples: Samples) => Float64Array,
    options?: Dependence & Pick<Field, 'spacing' | 'range' | 'interval'>,
  ): Field;
  /**
   * Plain data from the cache, computed if need be. `key` must cover all that it depends on. Do not change it. A `lasting`
   * result serves tiles that are far apart, so it is kept longer, and workers pass it to one another.
   */
  cached<Result>(key: string, compute: () => Result, options?: { lasting?: boolean }): Result;
  /**
   * Declares work that needs a whole box at once. Hosts run it before any tile and share its result, which is plain
   * data, with every worker. Returns a function that gives that result.
   */
  once<Result>(key: () => string, steps: (warn: (warning: Problem) => void) => Steps<Result>): () => Result;
  /**
   * Declares costly work on the cells of a lattice of the node's own. Workers share the results for the tiles that they
   * build. Returns a function that gives a place's result, from the cache if it can.
   */
  regions<Place, Result>(regions: Regions<Place, Result>): (place: Place) => Result;
  warn(warning: Problem, path?: Path): void;
  tally(tally: Tally): void;
  /** Throws an error that points at the node, or at the parameter at `path`. */
  fail(code: ErrorCode, message: string, path?: Path): never;
}

/** The kind of each secondary output, by its name. */
export type Ports = Readonly<Record<string, ValueKind>>;
type Params<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape, z.core.$strict>>;
type Written<Plain> = { [Key in keyof Plain]: Computable<Plain[Key]> } & { salt?: string };
/** In two steps, so that the type checker's messages show plain values and not schemas. */
type Arguments<Plain> = object extends Plain ? [params?: Written<Plain>] : [params: Written<Plain>];

type Outputs<Kind extends ValueKind, Named extends Ports> = keyof Named extends never
  ? Values[Kind]
  : { output: Values[Kind] } & { [Port in keyof Named]: Values[Named[Port]] };

/** What `defineNode` makes a node type from. */
export interface NodeSpec<Shape extends z.ZodRawShape, Kind extends ValueKind, Named extends Ports> {
  /** What documents call it: lower case with hyphens. */
  type: string;
  /** Raise it whenever the same parameters give another result. */
  revision: number;
  /** Its heading in the node reference. */
  family: string;
  help: string;
  /** The kind of its default output; several, if that follows its input. */
  output: Kind | readonly Kind[];
  /** Secondary outputs, used as `node.port`. */
  ports?: Named;
  /** A function, so that only the nodes that a world uses pay for building their schemas. */
  params: () => Shape;
  /** Optional parameters of which a document must give exactly one. */
  oneOf?: readonly (keyof Shape & string)[];
  /** Whether its type may be used as a name with no entry in `nodes`, as built-in assets are. */
  builtIn?: boolean;
  /** The bounds that it gives a world whose document has none. */
  bounds?(params: Params<Shape>): Box | undefined;
  /** What some parameters stand for while they are left out, where that depends on the others. Editors show these. */
  defaults?(params: Params<Shape>): Readonly<Record<string, unknown>>;
  /** Readies what `evaluate` needs and cannot wait for, such as a WebAssembly module. Each thread awaits it first. */
  load?(): Promise<void>;
  /** Returns lazy values, and so should itself do little. With ports, the default output is under `output`. */
  evaluate(params: Params<Shape>, context: NodeContext): NoInfer<Outputs<Kind, Named>>;
}

/** A node type, as the evaluator sees it. */
export interface NodeDefinition {
  readonly type: string;
  readonly revision: number;
  readonly family: string;
  readonly help: string;
  readonly output: readonly ValueKind[];
  readonly ports: Ports;
  readonly builtIn: boolean;
  readonly oneOf: readonly string[];
  schema(): z.ZodType;
  bounds(params: unknown): Box | undefined;
  defaults(params: unknown): Readonly<Record<string, unknown>>;
  load(): Promise<void>;
  evaluate(params: unknown, context: NodeContext): unknown;
}

/** A node type. Call it with a name and parameters to write a node in code. */
export interface NodeType<Shape extends z.ZodRawShape, Kind extends ValueKind, Named extends Ports>
  extends NodeDefinition {
  (
    name: string,
    ...params: Arguments<z.input<z.ZodObject<Shape, z.core.$strict>>>
  ): Output<Kind | Named[keyof Named]> & { readonly [Port in keyof Named]: Output<Named[Port]> };
}

export function saltSchema(): z.ZodOptional<z.ZodString> {
  return z
    .string()
    .regex(/^[^./$]+$/, 'a salt contains no ".", "/" or "$"')
    .optional()
    .meta({
      description: "Stands in for the node's name in its randomness and ids, so that renaming it moves nothing.",
    });
}

/**
 * Defines a node type. The one definition gives validation, TypeScript types, the JSON Schema and the reference.
 *
 * @example
 * export const double = defineNode({
 *   type: 'double', revision: 1, family: 'Fields', help: 'Twice a field.', output: 'field',
 *   params: () => ({ input: param.field({ help: 'What to double.' }) }),
 *   evaluate: ({ input }, context) => context.field((samples) => input.sample(samples).map((value) => 2 * value)),
 * });
 */
export function defineNode<
  Shape extends z.ZodRawShape,
  Kind extends ValueKind,
  const Named extends Ports = Record<never, never>,
>(spec: NodeSpec<Shape, Kind, Named>): NodeType<Shape, Kind, Named> {
  if (!/^[a-z][a-z0-9]*(-[a-z0-9]+)*$/.test(spec.type)) {
    throw new WorldloomError(
      'INVALID_VALUE',
      `A node type is lower case with hyphens; found ${JSON.stringify(spec.type)}.`,
    );
  }
  const ports: Ports = spec.ports ?? {};
  const definition: NodeDefinition = {
    type: spec.type,
    revision: spec.revision,
    family: spec.family,
    help: spec.help,
    output: typeof spec.output === 'string' ? [spec.output] : spec.output,
    ports,
    builtIn: spec.builtIn ?? false,
    oneOf: spec.oneOf ?? [],
    schema: lazy(() =>
      z.strictObject({
        type: z.literal(spec.type),
        salt: saltSchema(),
        ...spec.params(),
      }),
    ),
    bounds: (params) => spec.bounds?.(params as Params<Shape>),
    defaults: (params) => spec.defaults?.(params as Params<Shape>) ?? {},
    load: async () => spec.load?.(),
    evaluate: (params, context) => spec.evaluate(params as Params<Shape>, context),
  };
  const declare = (name: string, params: Record<string, unknown> = {}): Output => {
    const node: DeclaredNode = { name, type: spec.type, definition: nodeType, params };
    const named = Object.keys(ports).map((port) => [port, { [TARGET]: { node, port } }]);
    return { ...Object.fromEntries(named), [TARGET]: { node } };
  };
  const nodeType = Object.assign(declare, definition);
  return nodeType as unknown as NodeType<Shape, Kind, Named>;
}
