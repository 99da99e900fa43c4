import type { Box } from '../values/box.js';
import { checkLimit } from '../values/limits.js';
import type { Problem } from '../values/problem.js';
import { suggest } from '../values/suggest.js';
import type { ValueKind } from '../values/value.js';
import type { NodeDefinition } from './define-node.js';
import { documentSchema } from './document-schema.js';
import { KIND_NAMES } from './json-schema.js';
import type { ParsedDocument } from './parse-document.js';
import { type InputReference, isRecord, type Path, replaceReferences } from './references.js';
import { errorAt, type Locator, placeProblem } from './source.js';
import { quote, validate } from './validate.js';

export type Registry = ReadonlyMap<string, NodeDefinition>;

export interface PlannedNode {
  readonly name: string;
  readonly type: string;
  readonly salt: string;
  /** Checked, with defaults filled in and references in place of inputs and files. */
  readonly params: Readonly<Record<string, unknown>>;
}

/** A checked document. Plain data, so that it can be sent to workers. */
export interface Plan {
  readonly seed: string;
  readonly bounds?: Box;
  /** The nodes that the output needs, each after its inputs. */
  readonly nodes: readonly PlannedNode[];
  readonly output: { readonly node: string; readonly port?: string };
}

function kindNames(kinds: readonly ValueKind[]): string {
  return kinds.map((kind) => KIND_NAMES[kind]).join(' or ');
}

/** Checks the nodes of one document and links them by name. */
class Planner {
  readonly nodes = new Map<string, PlannedNode>();
  readonly inputs = new Map<string, { name: string; path: Path }[]>();

  constructor(
    private readonly written: Readonly<Record<string, unknown>>,
    private readonly registry: Registry,
    private readonly locate: Locator,
  ) {}

  /** A document's names shadow built-in ones. */
  private entryOf(name: string): unknown {
    if (Object.hasOwn(this.written, name)) return this.written[name];
    return this.registry.get(name)?.builtIn ? { type: name } : undefined;
  }

  private definitionOf(name: string): NodeDefinition {
    const entry = this.entryOf(name);
    const path = ['nodes', name];
    if (!isRecord(entry)) {
      throw errorAt(
        this.locate,
        path,
        'INVALID_VALUE',
        `found ${quote(entry)}, but a node is a type with parameters, such as { type: noise }.`,
      );
    }
    const types = [...this.registry.keys()];
    if (entry.type === undefined || entry.type === null) {
      const found =
        Object.keys(entry)
          .filter((key) => key !== 'type')
          .join(', ') || 'nothing';
      throw errorAt(
        this.locate,
        path,
        'MISSING_VALUE',
        `it has no "type"; found ${found}. Types: ${types.join(', ')}.`,
      );
    }
    const definition = typeof entry.type === 'string' ? this.registry.get(entry.type) : undefined;
    if (definition) return definition;
    throw errorAt(
      this.locate,
      [...path, 'type'],
      'UNKNOWN_NAME',
      `unknown node type ${quote(entry.type)}. ${suggest(quote(entry.type).replaceAll('"', ''), types)}`,
    );
  }

  add(name: string): void {
    if (this.inputs.has(name)) return;
    const definition = this.definitionOf(name);
    const path = ['nodes', name];
    const isNodeName = (text: string): boolean => this.entryOf(text) !== undefined;
    const checked = validate(definition.schema(), this.entryOf(name), { path, locate: this.locate, isNodeName });
    const { type: _, salt = name, ...written } = checked as { type: string; salt?: string };
    this.checkOneOf(definition, written, path);
    const inputs: { name: string; path: Path }[] = [];
    this.inputs.set(name, inputs);
    const params = replaceReferences(written, (reference, steps) => {
      if (reference.$ !== 'input') return reference;
      inputs.push({ name: reference.node, path: [...path, ...steps] });
      return this.link(reference, [...path, ...steps]);
    }) as Record<string, unknown>;
    this.nodes.set(name, { name, type: definition.type, salt, params });
    for (const input of inputs) if (!Object.hasOwn(this.written, input.name)) this.add(input.name);
  }

  private checkOneOf({ oneOf }: NodeDefinition, params: Record<string, unknown>, path: Path): void {
    const given = oneOf.filter((name) => params[name] !== undefined);
    if (given.length > 1)
      throw errorAt(this.locate, [...path, given[1]], 'INVALID_VALUE', `it has both ${given.join(' and ')}. Give one.`);
    if (oneOf.length > 0 && given.length === 0) {
      throw errorAt(
        this.locate,
        [...path, oneOf[0]],
        'MISSING_VALUE',
        `missing. Name the ${oneOf.join(' or the ')} to work on.`,
      );
    }
  }

  /** Checks that an input exists and fits. A node whose only fitting output is a port stands for that port. */
  link(reference: InputReference, path: Path): InputReference {
    const { node, port, accepts } = reference;
    if (this.entryOf(node) === undefined) throw errorAt(this.locate, path, 'UNKNOWN_NAME', this.unknownName(reference));
    const { type, output, ports } = this.definitionOf(node);
    const portNames = (names: string[]): string[] => names.map((name) => `${node}.${name}`);
    if (port !== undefined && !Object.hasOwn(ports, port)) {
      const allowed = [node, ...portNames(Object.keys(ports))];
      throw errorAt(
        this.locate,
        path,
        'UNKNOWN_NAME',
        `"${node}" has no output "${port}". ${suggest(`${node}.${port}`, allowed)}`,
      );
    }
    const gives = port === undefined ? output : [ports[port]];
    if (gives.some((kind) => accepts.includes(kind))) return reference;
    const fitting = Object.keys(ports).filter((name) => accepts.includes(ports[name]));
    if (port === undefined && fitting.length === 1) return { ...reference, port: fitting[0] };
    const found = `"${port === undefined ? node : `${node}.${port}`}" (type ${type}) gives ${kindNames(gives.slice(0, 1))}`;
    const advice = fitting.length > 0 ? ` Use ${portNames(fitting).join(' or ')}.` : '';
    throw errorAt(this.locate, path, 'WRONG_INPUT', `${found}, but this needs ${kindNames(accepts)}.${advice}`);
  }

  private unknownName({ node, port, accepts }: InputReference): string {
    const written = port === undefined ? node : `${node}.${port}`;
    if (/^[-+]?\d/.test(written))
      return `${quote(written)} is neither a number nor a node. Write numbers with a decimal point, and no commas or units.`;
    if (/\.(glb|gltf|vox)$/i.test(written))
      return `${quote(written)} is no node. To use a model file, write { file: ${written} }.`;
    if (/\.(png|tiff?|hgt|asc|r16|raw)$/i.test(written))
      return `${quote(written)} is no node. Read the file with a heightmap or mask node, and name that.`;
    const builtIn = [...this.registry.values()].filter(
      (each) => each.builtIn && each.output.some((kind) => accepts.includes(kind)),
    );
    return `no node is named ${quote(node)}. ${suggest(node, [...Object.keys(this.written), ...builtIn.map((each) => each.type)])}`;
  }

  /** The nodes that `roots` need, inputs first. */
  order(roots: readonly string[]): PlannedNode[] {
    const ordered = new Set<PlannedNode>();
    const visit = (name: string, trail: string[]): void => {
      const node = this.nodes.get(name) as PlannedNode;
      if (ordered.has(node)) return;
      trail.push(name);
      for (const input of this.inputs.get(name) ?? []) {
        const loop = trail.indexOf(input.name);
        if (loop >= 0) {
          const message = `these nodes need each other: ${[...trail.slice(loop), input.name].join(' -> ')}. A node cannot use its own result.`;
          throw errorAt(this.locate, input.path, 'CYCLE', message);
        }
        visit(input.name, trail);
      }
      trail.pop();
      ordered.add(node);
    };
    for (const root of roots) visit(root, []);
    return [...ordered];
  }

  /** The one node that no other uses. */
  defaultOutput(): string {
    const used = new Set([...this.inputs.values()].flat().map((input) => input.name));
    const ends = [...this.nodes.keys()].filter((name) => !used.has(name));
    if (ends.length === 1) return ends[0];
    throw errorAt(
      this.locate,
      ['output'],
      'MISSING_VALUE',
      `missing, and several nodes could be it: ${ends.join(', ')}. Add "output: ${ends.at(-1)}" or the like.`,
    );
  }
}

/** Checks a whole document, unused nodes too, and orders the nodes that its output needs. */
export function planDocument({ data, locate }: ParsedDocument, registry: Registry): Plan {
  if (!isRecord(data)) {
    throw errorAt(
      locate,
      [],
      'INVALID_VALUE',
      `a world document has "version", "seed" and "nodes" as its keys; found ${quote(data)}.`,
    );
  }
  if (Number(data.version) > 1) {
    throw errorAt(
      locate,
      ['version'],
      'UNSUPPORTED',
      `found ${quote(data.version)}, but this Worldloom reads version 1. Upgrade it to open this document.`,
    );
  }
  const top = validate(documentSchema(), data, { path: [], locate, isNodeName: () => false });
  // From the data itself: zod's copy would lose a node named "__proto__".
  const written = data.nodes as Record<string, unknown>;
  const names = Object.keys(written);
  if (names.length === 0)
    throw errorAt(locate, ['nodes'], 'MISSING_VALUE', 'there are none. Start with ground: { type: terrain }.');
  checkLimit('nodes', names.length, 'nodes in a document', 'Use lists of inputs, or split the world.');

  const planner = new Planner(written, registry, locate);
  for (const name of names) planner.add(name);
  planner.order(names);
  const [node, port] = (top.output ?? planner.defaultOutput()).split(/\.(.*)/);
  planner.link({ $: 'input', node, port, accepts: Object.keys(KIND_NAMES) as ValueKind[] }, ['output']);
  planner.add(node);
  return { seed: String(top.seed), bounds: top.bounds, nodes: planner.order([node]), output: { node, port } };
}

/** A problem of one node, placed in its document. */
export function nodeProblem(locate: Locator, node: string, problem: Problem, path: Path = []): Problem {
  return placeProblem(locate, ['nodes', node, ...path], problem);
}

/** By type, the revisions of a plan's nodes. */
export function revisionsOf(plan: Plan, registry: Registry): Record<string, number> {
  return Object.fromEntries(plan.nodes.map(({ type }) => [type, (registry.get(type) as NodeDefinition).revision]));
}
