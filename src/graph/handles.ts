import type { ValueKind } from '../values/value.js';
import type { NodeDefinition } from './define-node.js';

/** A node written in code. */
export interface DeclaredNode {
  readonly name: string;
  readonly type: string;
  /** Absent for an imported document. */
  readonly definition?: NodeDefinition;
  readonly params: Readonly<Record<string, unknown>>;
}

export const TARGET: unique symbol = Symbol.for('worldloom.target');

/** An output of a node written in code. Give it to another node as an input. */
export interface Output<Kind extends ValueKind = never> {
  readonly [TARGET]: {
    /** @internal */
    readonly node: DeclaredNode;
    /** @internal */
    readonly port?: string;
    /** Only for the type checker, which then refuses a field where a land is wanted. */
    readonly kinds?: Record<Kind, true>;
  };
}

export function isOutput(value: unknown): value is Output {
  return typeof value === 'object' && value !== null && TARGET in value;
}
