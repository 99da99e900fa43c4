import { FileInput } from 'lucide-react';
import type { ReactNode } from 'react';
import type { NodeDefinition, Vec2 } from 'worldloom';
import { childOf, schemaOf } from 'worldloom/editing';
import { setOpen, showDialog } from '../app/layout.js';
import { attempt, notify } from '../app/notices.js';
import { selectNode, setPreview, useSelection } from '../app/selection.js';
import { freeName } from '../document/references.js';
import { applyChanges, type Change, useDocument } from '../document/store.js';
import { pickFile } from '../inspector/form/pick-file.js';
import { useLive } from '../live/store.js';
import { Picker, type PickerItem } from '../ui/index.js';
import { useViewer } from '../viewport/viewer.js';
import { stemOf } from '../workspace/paths.js';
import { FAMILIES, TypeIcon } from './kinds.js';
import { addChanges, type Placing, passesOn, socketFor } from './new-node.js';
import { IMPORT_TYPE, type Input, kindOf, type Outlet, textOf, upstreamOf } from './node-graph.js';
import { currentGraph } from './use-node-graph.js';
import { keepOutput, wireChanges } from './wiring.js';
import { nodeIn } from './written.js';

export interface Adding extends Placing {
  /** The input that the new node feeds. */
  into?: { node: string; input: Input };
}

/** What people look for first, within a family. */
const COMMON = [
  'scatter',
  'road',
  'rivers',
  'biomes',
  'terrain',
  'village',
  'noise',
  'remap',
  'add',
  'multiply',
  'erode',
];

function finish(name: string, changes: readonly Change[]): void {
  applyChanges(`Add ${name}`, changes);
  selectNode(name);
  setOpen('right', true);
  const graph = currentGraph();
  if (upstreamOf(graph, nodeIn(graph.output)).has(name)) return;
  notify(`“${name}” is not in the world until another node uses it.`, 'info', {
    label: 'Preview it',
    run: () => setPreview(name),
  });
}

/** The changes that give the new node to an input. */
function feeding(into: NonNullable<Adding['into']>, name: string, definition: NodeDefinition): Change[] {
  const graph = currentGraph();
  const user = graph.nodes.get(into.node);
  const kind = definition.output.find((each) => into.input.accepts.includes(each));
  return user ? wireChanges(graph, { node: name, kind }, user, into.input) : [];
}

function lookedAt(): Vec2 | undefined {
  const target = useLive.getState().kind === 'land' ? useViewer.getState().shown?.rig.pose.target : undefined;
  return target && [target.x, target.z];
}

async function add(definition: NodeDefinition, { into, ...placing }: Adding): Promise<void> {
  const schema = schemaOf(definition);
  const given: Record<string, unknown> = {};
  for (const key of schema.required ?? []) {
    const format = childOf(schema, key)?.['x-file'];
    if (format === undefined) continue;
    given[key] = await pickFile(format);
    if (given[key] === undefined) return;
  }
  const { name, changes } = addChanges(currentGraph(), definition, {
    ...placing,
    given,
    before: into?.node,
    near: lookedAt(),
  });
  finish(name, [...changes, ...(into ? feeding(into, name, definition) : [])]);
}

async function addImport(): Promise<void> {
  const file = await pickFile(IMPORT_TYPE);
  if (file === undefined) return;
  const name = freeName(useDocument.getState().data, stemOf(file));
  finish(name, [
    { op: 'set', path: ['nodes', name], value: { type: IMPORT_TYPE, file } },
    ...keepOutput(currentGraph()),
  ]);
}

function suits(definition: NodeDefinition, { from, inserts, isStrict, into }: Adding): boolean {
  if (into) return definition.output.some((kind) => into.input.accepts.includes(kind));
  if (!from || !isStrict) return true;
  return inserts ? passesOn(definition, from) : socketFor(definition, from) !== undefined;
}

function typeItems(adding: Adding): PickerItem[] {
  const rankIn = (list: readonly string[], item: string): number =>
    list.includes(item) ? list.indexOf(item) : list.length;
  const items = [...currentGraph().types.values()]
    .filter((definition) => suits(definition, adding))
    .sort(
      (a, b) =>
        rankIn(FAMILIES, a.family) - rankIn(FAMILIES, b.family) ||
        a.family.localeCompare(b.family) ||
        rankIn(COMMON, a.type) - rankIn(COMMON, b.type),
    )
    .map((definition): PickerItem => {
      const { type, family, help } = definition;
      const mark = <TypeIcon key={type} type={type} family={family} kind={kindOf(definition, { land: true })} />;
      const run = (): void => void attempt(() => add(definition, adding));
      return { id: type, label: type, group: family, help: help.replaceAll('`', ''), mark, run };
    });
  const document: PickerItem = {
    id: IMPORT_TYPE,
    label: IMPORT_TYPE,
    group: 'Files',
    help: 'Another world document, used as a node.',
    mark: <FileInput size={15} aria-hidden />,
    run: () => void attempt(addImport),
  };
  return adding.isStrict || adding.into ? items : [...items, document];
}

function titleOf({ from, inserts, isStrict, into }: Adding): string {
  if (into) return `Add a node for ${into.input.label.toLowerCase()} of “${into.node}”`;
  if (!from || !isStrict) return 'Add a node';
  return `${inserts ? 'Insert a node after' : 'Add a node that takes'} “${textOf(from)}”`;
}

export function selectedOutlet(): Outlet | undefined {
  return currentGraph().nodes.get(useSelection.getState().node ?? '')?.outlets[0];
}

/** Asks for a type, and adds a node of it. */
export function showAddNode(adding: Adding): void {
  const items = typeItems(adding);
  showDialog(
    ({ onClose }): ReactNode => (
      <Picker title={titleOf(adding)} placeholder="A type, or what it does" items={items} onClose={onClose} />
    ),
  );
}

export function showInsertAfter(from: Outlet): void {
  showAddNode({ from, inserts: true, isStrict: true });
}
