import { Ellipsis, Eye } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { CommandButton } from '../app/command-button.js';
import { menuItems } from '../app/menu-bar.js';
import { attempt } from '../app/notices.js';
import { PanelSlot } from '../app/panel-slot.js';
import { useSelection } from '../app/selection.js';
import { entryOf, isRecord, recordOf } from '../document/data.js';
import { whyNotName } from '../document/references.js';
import { renameNode } from '../document/rename-node.js';
import { useDocument } from '../document/store.js';
import { useLive } from '../live/store.js';
import { kindsTaken } from '../nodes/branches.js';
import { colorOf, NodeIcon } from '../nodes/kinds.js';
import { togglePreview, useRenaming } from '../nodes/node-actions.js';
import { type GraphNode, IMPORT_TYPE, textOf } from '../nodes/node-graph.js';
import { ProblemNotes } from '../nodes/problem-mark.js';
import { problemsWithin, useProblems } from '../nodes/problems.js';
import { currentGraph, useNodeGraph, useShown } from '../nodes/use-node-graph.js';
import { dropRivals, keepOutput } from '../nodes/wiring.js';
import { Menu, Section, TextInput } from '../ui/index.js';
import { Keys } from './form/object-field.js';
import { keySlot, rootSlot, type Slot } from './form/slot.js';
import { SlotField } from './form/slot-field.js';
import { defaultsOf } from './node-defaults.js';

/** Keys of many types that are seldom wanted. */
const RARE = [
  'salt',
  'tags',
  'attributes',
  'uvScale',
  'tangents',
  'centers',
  'outline',
  'courtyards',
  'kitSeed',
  'recipe',
];

function Name({ name }: { name: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const isAsked = useRenaming((state) => state.isAsked);
  useEffect(() => {
    if (!isAsked) return;
    input.current?.focus();
    input.current?.select();
    useRenaming.setState({ isAsked: false });
  }, [isAsked]);
  return (
    <TextInput
      ref={input}
      label="Node name"
      className="inspector-title"
      title="Renaming moves nothing in the world"
      value={name}
      refuse={(to) => whyNotName(useDocument.getState().data, to)}
      onChange={(to) => attempt(() => renameNode(name, to))}
    />
  );
}

function Outputs({ node }: { node: GraphNode }): ReactNode {
  const preview = useSelection((state) => state.preview);
  return (
    <Section title="Outputs" summary="choose one to preview">
      <div className="row wrap">
        {node.outlets.map((outlet) => (
          <button
            key={textOf(outlet)}
            type="button"
            className="button plain"
            aria-label={`Preview the output ${textOf(outlet)}`}
            aria-pressed={preview === textOf(outlet)}
            title={`${textOf(outlet)}: ${outlet.kind ?? 'unknown'}`}
            onClick={() => togglePreview(textOf(outlet))}
          >
            <Eye size={14} style={{ color: colorOf(outlet.kind) }} aria-hidden />
            {outlet.port ?? outlet.kind ?? 'output'}
          </button>
        ))}
      </div>
    </Section>
  );
}

/** A change of an input keeps the output, and takes out what may not stand beside it. */
function minding(node: GraphNode, slot: Slot, key: string): Slot {
  const wires = (value: unknown): boolean =>
    [value, slot.value].some((each) => typeof each === 'string' || typeof each === 'object');
  const isInput = kindsTaken(slot.schema).length > 0 || node.inputs.some(({ path }) => path[0] === key);
  const changes = (value: unknown): ReturnType<Slot['changes']> => [
    ...(isInput && wires(value) ? keepOutput(currentGraph()) : []),
    ...slot.changes(value),
    ...(value === undefined ? [] : dropRivals(node, key)),
  ];
  return { ...slot, changes };
}

export function NodeInspector({ node }: { node: GraphNode }): ReactNode {
  const { name, type, definition, schema } = node;
  const value = useShown(({ data }) => entryOf(data.nodes, name));
  const types = useNodeGraph((graph) => graph.types);
  const isPreviewed = useSelection(({ preview }) => preview === name);
  const problems = useProblems();
  const world = useLive((live) => live.world);
  const defaults = useMemo(() => defaultsOf(node, world), [node, world]);
  const slot = rootSlot({ scope: { node: name, problems }, label: name, path: ['nodes', name], schema, value });
  const isKnown = definition !== undefined || type === IMPORT_TYPE;
  const keys = Object.keys({ ...schema.properties, ...recordOf(value) }).filter((key) => key !== 'type' || !isKnown);
  const atKeys = keys.flatMap((key) => problemsWithin(problems, ['nodes', name, key]));
  const unchosen = definition?.oneOf.some((key) => key in node.data) ? definition.oneOf : [];
  return (
    <>
      <header className="inspector-head">
        <div className="row">
          <NodeIcon node={node} />
          <Name name={name} />
          <span className="head-actions">
            <CommandButton id="node.reroll" />
            <CommandButton id="node.preview" pressed={isPreviewed} />
            <Menu label="Node actions" icon={Ellipsis} items={() => menuItems('Node')} />
          </span>
        </div>
        <p className="hint node-help" title={definition?.help}>
          <code>{type}</code> {(definition?.help ?? schema.description)?.replaceAll('`', '')}
        </p>
      </header>
      <div className="inspector-body">
        <ProblemNotes problems={problems.filter((problem) => problem.node === name && !atKeys.includes(problem))} />
        <PanelSlot place="inspector" />
        {isRecord(value) && !isKnown && (
          <SlotField slot={keySlot(slot, 'type', { enum: [...types.keys()].sort() }, false)} />
        )}
        {isRecord(value) ? (
          <Keys
            slot={slot}
            schema={schema}
            first={10}
            without={['type']}
            rare={[...RARE, ...unchosen]}
            adapt={(child, key) => minding(node, { ...child, fallback: entryOf(defaults, key) ?? child.fallback }, key)}
          />
        ) : (
          <SlotField slot={slot} />
        )}
        {node.outlets.length > 1 && <hr />}
        {node.outlets.length > 1 && <Outputs node={node} />}
      </div>
    </>
  );
}
