import type { Seed } from '../math/hash.js';
import type { Box } from '../values/box.js';
import type { Edit } from '../values/edits.js';
import { WorldloomError } from '../values/problem.js';
import { isRecord } from '../values/records.js';
import type { Computable } from './computable.js';
import type { Declaration } from './declarations.js';
import type { NodeDefinition } from './define-node.js';
import { type DeclaredNode, isOutput, type Output, TARGET } from './handles.js';
import type { Requirement } from './requirements.js';

/** Models by name, each a file or the parameters of a `model` node; or a file that holds them. */
export type DeclaredAssets = string | Record<string, string | Record<string, unknown>>;

/** A world document as plain data: what its YAML or JSON holds. */
export interface WorldDocument {
  version?: 1;
  seed?: Seed;
  bounds?: Computable<Box>;
  params?: Record<string, Declaration>;
  assets?: DeclaredAssets | readonly DeclaredAssets[];
  ports?: Record<string, string>;
  nodes: Record<string, { type: string; [parameter: string]: unknown }>;
  edits?: string | readonly (Edit | { file: string })[];
  require?: readonly Requirement[];
  output?: string;
}

const definitionsUsed = /* @__PURE__ */ new WeakMap<object, NodeDefinition[]>();

/** The node types of a document that `defineWorld` made, so that custom ones need not be named twice. */
export function definitionsOf(document: unknown): NodeDefinition[] {
  return (isRecord(document) && definitionsUsed.get(document)) || [];
}

/**
 * Turns nodes written in code into a document, which can be loaded or saved as JSON.
 *
 * @example
 * const hills = noise('hills', { wavelength: 700, amplitude: 60 });
 * const ground = terrain('ground', { height: hills, cellSize: 2 });
 * const document = defineWorld({ seed: 7, output: scatter('woods', { land: ground, assets: ['oak'] }) });
 */
export function defineWorld(
  world: Omit<WorldDocument, 'version' | 'nodes' | 'ports' | 'output'> & {
    ports?: Record<string, Output>;
    output: Output;
  },
): WorldDocument {
  const declared = new Map<string, DeclaredNode>();
  const entries: [string, WorldDocument['nodes'][string]][] = [];
  const write = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(write);
    if (isOutput(value)) return nameOf(value);
    return isRecord(value) ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, write(item)])) : value;
  };
  const nameOf = ({ [TARGET]: { node, port } }: Output): string => {
    if (!declared.has(node.name)) {
      declared.set(node.name, node);
      entries.push([node.name, { type: node.type, ...(write(node.params) as object) }]);
    } else if (declared.get(node.name) !== node) {
      throw new WorldloomError('INVALID_VALUE', `Two nodes are named "${node.name}". Give each its own name.`, {
        node: node.name,
      });
    }
    return port ? `${node.name}.${port}` : node.name;
  };

  const { output, ...settings } = world;
  if (!isOutput(output)) throw new WorldloomError('INVALID_VALUE', 'output must be a node, such as terrain("ground").');
  const outputName = nameOf(output);
  const written = write(settings) as Partial<WorldDocument>;
  const document: WorldDocument = { version: 1, ...written, nodes: Object.fromEntries(entries), output: outputName };
  definitionsUsed.set(
    document,
    [...declared.values()].flatMap((node) => node.definition ?? []),
  );
  return document;
}
