import { quote } from '../values/quote.js';
import { suggest } from '../values/suggest.js';
import { NUMBER } from '../values/text.js';
import type { ValueKind } from '../values/value.js';
import { KIND_NAMES } from './json-schema.js';
import type { NodeTable, Version } from './node-table.js';
import { type Part, splitName } from './parts.js';
import type { PlannedNode } from './plan.js';
import { USUAL_PORT } from './point-choice.js';
import { fillSlots } from './point-slots.js';
import { formatTarget, type InputReference, type Path, replaceReferences, type Target } from './references.js';
import { errorAt, type Locator, standingAt } from './source.js';

export interface LinkedNode {
  readonly node: PlannedNode;
  readonly inputs: readonly { name: string; path: Path }[];
}

/** Where a name is written. */
interface Use {
  readonly locate: Locator;
  readonly path: Path;
  /** The prefix of the document that holds the path. A parameter may bring a name from another. */
  readonly scope: string;
}

function kindNames(kinds: readonly ValueKind[]): string {
  return kinds.map((kind) => KIND_NAMES[kind]).join(' or ');
}

/** Turns the names that documents write into the outputs that they mean. */
export class Linker {
  private readonly nodes = new Map<string, LinkedNode>();
  private readonly outputs = new Map<Part, Target>();

  constructor(private readonly table: NodeTable) {}

  linked(name: string): LinkedNode {
    const linked =
      this.nodes.get(name) ??
      (this.table
        .versionsOf(name)
        .map((each) => this.link(each))
        .at(-1) as LinkedNode);
    this.nodes.set(name, linked);
    return linked;
  }

  private link({ entry, definition, salt, params, slots }: Version): LinkedNode {
    const { name } = entry;
    const origin = ['nodes', name];
    const [locate, scope] = [standingAt(origin, entry.locate), splitName(name)[0]];
    const inputs: { name: string; path: Path }[] = [];
    const linked = <Value>(value: Value, at: Path, usualPort?: string): Value =>
      replaceReferences(
        value,
        (reference, path) => {
          if (reference.$ !== 'input') return reference;
          const input = this.input(reference, { locate, path, scope }, usualPort);
          inputs.push({ name: input.node, path });
          return input;
        },
        [...origin, ...at],
      ) as Value;
    const node = { name, type: definition.type, salt: this.table.saltOf(name, salt), params: linked(params, []) };
    if (slots.length === 0) return { node, inputs };
    const pending: PlannedNode['pending'] = {
      slots: slots.map((slot) => ({ ...slot, choice: linked(slot.choice, slot.path, USUAL_PORT) })),
      settle: (positions) =>
        this.link(this.table.check({ ...entry, data: fillSlots(entry.data, slots, positions) })).node,
    };
    return { node: { ...node, pending }, inputs };
  }

  /** What a document gives. Its ports are checked too. */
  outputOf(part: Part): Target {
    const output = this.outputs.get(part) ?? this.named(part, part.data.output ?? this.lastOf(part), ['output']);
    if (this.outputs.has(part)) return output;
    this.outputs.set(part, output);
    for (const [port, name] of Object.entries(part.data.ports ?? {})) this.named(part, name, ['ports', port]);
    return output;
  }

  /** The one node that no other uses. */
  private lastOf(part: Part): string {
    const ends = this.table.unusedIn(part);
    if (ends.length === 1) return ends[0];
    const [found, last] =
      ends.length > 0
        ? [`several nodes could be it: ${ends.join(', ')}`, ends.at(-1)]
        : ['every node is used by another', this.table.namesIn(part.namePrefix).at(-1)];
    throw errorAt(
      part.locate,
      ['output'],
      'MISSING_VALUE',
      `missing, and ${found}. Add "output: ${last}" or the like.`,
    );
  }

  private named({ locate, namePrefix: scope }: Part, name: string, path: Path): Target {
    const [node, port] = name.split(/\.(.*)/);
    if ((locate(path).scope ?? scope) !== scope)
      throw errorAt(locate, path, 'INVALID_VALUE', `found ${quote(name)}, but a document gives only its own nodes.`);
    return this.target({ node, port }, Object.keys(KIND_NAMES) as ValueKind[], { locate, path, scope });
  }

  /** Finds an output, through any documents that stand between. */
  private target(written: Target, accepts: readonly ValueKind[], use: Use): Target {
    const { locate, path } = use;
    const { port } = written;
    const scope = locate(path).scope ?? use.scope;
    const name = this.table.find(written.node, scope);
    if (name === undefined) throw errorAt(locate, path, 'UNKNOWN_NAME', this.unknownName(written, accepts, scope));
    const part = this.table.imported(name);
    const declared = part?.data.ports ?? {};
    if (part && port !== undefined && Object.hasOwn(declared, port))
      return this.named(part, declared[port], ['ports', port]);
    const output = part ? this.outputOf(part) : { node: name };
    if (port === undefined) return output;
    const { ports } = this.table.definitionOf(output.node);
    if (Object.hasOwn(ports, port)) return { node: output.node, port };
    const allowed = Object.keys({ ...declared, ...ports }).map((each) => `${written.node}.${each}`);
    const inner = part && this.table.find(port.split('.')[0], part.namePrefix);
    const advice = inner
      ? `For a node inside it, write ${written.node}/${port}.`
      : suggest(formatTarget(written), [written.node, ...allowed]);
    throw errorAt(locate, path, 'UNKNOWN_NAME', `"${written.node}" has no output "${port}". ${advice}`);
  }

  /** Checks that an input exists and fits. A node whose only fitting output is a port stands for that port. */
  private input(reference: InputReference, use: Use, usualPort = ''): InputReference {
    const { accepts } = reference;
    const target = this.target(reference, accepts, use);
    const { type, output, ports } = this.table.definitionOf(target.node);
    const gives = target.port === undefined ? output : [ports[target.port]];
    if (gives.some((kind) => accepts.includes(kind))) return { ...reference, port: undefined, ...target };
    const fitting = Object.keys(ports).filter((name) => accepts.includes(ports[name]));
    const meant = fitting.length === 1 ? fitting[0] : fitting.find((port) => port === usualPort);
    if (target.port === undefined && meant) return { ...reference, ...target, port: meant };
    const found = `"${formatTarget(reference)}" (type ${type}) gives ${kindNames(gives)}`;
    const advice = fitting.length > 0 ? ` Use ${fitting.map((port) => `${reference.node}.${port}`).join(' or ')}.` : '';
    throw errorAt(use.locate, use.path, 'WRONG_INPUT', `${found}, but this needs ${kindNames(accepts)}.${advice}`);
  }

  private unknownName(target: Target, accepts: readonly ValueKind[], scope: string): string {
    const written = formatTarget(target);
    if (NUMBER.test(written)) return `${written} is a number, but this needs a node that gives ${kindNames(accepts)}.`;
    if (/^[-+]?\d/.test(written))
      return `${quote(written)} is neither a number nor a node. Write numbers with a decimal point, and no commas or units.`;
    if (/\.(glb|gltf|vox)$/i.test(written))
      return `${quote(written)} is no node. To use a model file, write { file: ${written} }.`;
    if (/\.(png|tiff?|hgt|asc|r16|raw)$/i.test(written))
      return `${quote(written)} is no node. Read the file with a heightmap or mask node, and name that.`;
    const [prefix] = splitName(target.node);
    const inside = prefix ? this.table.namesIn(scope + prefix).map((name) => prefix + name) : [];
    const builtIn = [...this.table.registry.values()]
      .filter((each) => each.builtIn && each.output.some((kind) => accepts.includes(kind)))
      .map((each) => each.type);
    const allowed = inside.length > 0 ? inside : [...this.table.namesIn(scope), ...builtIn];
    return `no node is named ${quote(target.node)}. ${suggest(target.node, allowed)}`;
  }
}
