import { Earth } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { childOf, type JsonSchema, schemaOf } from 'worldloom/editing';
import { CommandButton } from '../app/command-button.js';
import { PanelSlot } from '../app/panel-slot.js';
import { entryOf } from '../document/data.js';
import { ProblemNotes } from '../nodes/problem-mark.js';
import { problemsWithin, useProblems } from '../nodes/problems.js';
import { useNodeGraph, useShown } from '../nodes/use-node-graph.js';
import { Section, TextInput, Toggle } from '../ui/index.js';
import { AssetList } from './asset-list.js';
import { isComputed } from './form/forms.js';
import { type ControlProps, Line } from './form/line.js';
import { rootSlot, type Slot, shownIn, write } from './form/slot.js';
import { SlotField } from './form/slot-field.js';
import { ParameterList } from './parameter-list.js';

const ANY_NODE: JsonSchema = {
  type: 'string',
  'x-input': ['land', 'field', 'points', 'shapes', 'asset', 'scene', 'volume'],
};
const FIRST_BOUNDS = [-200, -200, 200, 200];
/** The keys that have a control here. */
const KEYS = ['seed', 'bounds', 'output', 'params', 'assets', 'require', 'ports', 'edits'];

/** A whole number or any text. */
function SeedControl(props: ControlProps): ReactNode {
  const { slot } = props;
  const change = (text: string): void =>
    write(
      slot,
      /^-?[1-9]\d*$|^0$/.test(text) && Number.isSafeInteger(Number(text)) ? Number(text) : text.replace(/^\$/, '$$$$'),
    );
  return (
    <Line {...props}>
      <TextInput label="Seed" value={String(shownIn(slot)).replace(/^\$\$/, '$')} onChange={change} />
      <CommandButton id="world.reroll" />
    </Line>
  );
}

/** What the inspector shows while no node is selected. */
export function WorldSettings(): ReactNode {
  const data = useShown((state) => state.data);
  const output = useNodeGraph((graph) => graph.output);
  const problems = useProblems();
  const scope = { problems };
  const slotOf = (key: string, label: string, more: JsonSchema = {}): Slot => {
    const schema = { ...childOf(schemaOf('world'), key), ...more };
    const slot = rootSlot({ scope, label, path: [key], schema, value: entryOf(data, key), optional: true });
    const before = key === 'seed' || key === 'bounds' ? 'nodes' : undefined;
    return { ...slot, changes: (value) => [{ op: 'set', path: [key], value, before }] };
  };
  const [seed, bounds] = [slotOf('seed', 'Seed'), slotOf('bounds', 'Bounds')];
  const lastBounds = useRef<unknown>(FIRST_BOUNDS);
  lastBounds.current = bounds.value ?? lastBounds.current;
  const shown = KEYS.flatMap((key) => problemsWithin(problems, [key]));
  return (
    <>
      <header className="inspector-head">
        <div className="row">
          <Earth size={16} aria-hidden />
          <h2 className="inspector-title">World settings</h2>
        </div>
        <p className="hint">Build with the tools beside the picture, or select a node to change it.</p>
      </header>
      <div className="inspector-body">
        <ProblemNotes problems={problems.filter((problem) => problem.node === undefined && !shown.includes(problem))} />
        <PanelSlot place="inspector" />
        <SlotField slot={seed} Control={isComputed(seed.value) ? undefined : SeedControl} />
        <SlotField slot={{ ...slotOf('output', 'Output', ANY_NODE), fallback: output }} />
        <Toggle
          label="Bounded"
          help="Without bounds the world is endless, or as large as its heightmap."
          value={bounds.value !== undefined}
          onChange={(isBounded) => write(bounds, isBounded ? lastBounds.current : undefined)}
        />
        {bounds.value === undefined ? (
          <ProblemNotes problems={problemsWithin(problems, bounds.path)} />
        ) : (
          <SlotField slot={bounds} />
        )}
        <hr />
        <ParameterList params={data.params} scope={scope} />
        <hr />
        <AssetList assets={data.assets} scope={scope} />
        <hr />
        <Section
          title="More"
          open={false}
          held={KEYS.slice(-3).some((key) => problemsWithin(problems, [key]).length > 0)}
          summary="requirements, ports, edits"
        >
          <SlotField slot={slotOf('require', 'Requirements')} />
          <SlotField slot={slotOf('ports', 'Ports', { additionalProperties: ANY_NODE })} />
          <SlotField slot={slotOf('edits', 'Edits', { type: 'array' })} />
        </Section>
      </div>
    </>
  );
}
