import { Copy, Pin, PinOff, Trash2, Undo2 } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import type { Thing } from 'worldloom';
import { attempt } from '../../app/notices.js';
import { selectNode } from '../../app/selection.js';
import { editsOf, openEditFiles } from '../../document/written-edits.js';
import { useShown } from '../../nodes/use-node-graph.js';
import { Button, NumberField, Section } from '../../ui/index.js';
import { ownerOf } from '../placing/chain.js';
import { rounded } from '../plane.js';
import {
  canPin,
  canRestore,
  commitPose,
  deleteThing,
  duplicateThing,
  restoreThing,
  togglePin,
  useThing,
} from './actions.js';
import { facing, isSolid, moved, nameOf, scaled, yawOf } from './pose.js';
import '../placing/panels.css';

function PoseFields({ thing }: { thing: Thing }): ReactNode {
  const change = (to: Thing): void => void attempt(() => commitPose(thing, to, thing.id));
  const along = (axis: number, metres: number): Thing => {
    const [x, y, z] = thing.position.with(axis, metres);
    return moved(thing, [x, y, z]);
  };
  return (
    <div className="placing-pair">
      {(isSolid() ? [0, 1, 2] : [0, 2]).map((axis) => (
        <NumberField
          key={axis}
          label={'XYZ'[axis]}
          unit="m"
          value={rounded(thing.position[axis])}
          onChange={(metres) => change(along(axis, metres))}
        />
      ))}
      <NumberField label="Turn" unit="degrees" value={yawOf(thing)} onChange={(yaw) => change(facing(thing, yaw))} />
      <NumberField
        label="Size"
        value={rounded(thing.scale[1])}
        above={0}
        max={100}
        step={0.05}
        onChange={(size) => change(scaled(thing, size / thing.scale[1]))}
      />
    </div>
  );
}

export function ThingPanel(): ReactNode {
  const thing = useThing((state) => state.thing);
  // It follows the files too, which may pin or move the thing.
  const { data } = useShown();
  useEffect(() => void (thing && openEditFiles()), [thing]);
  if (!thing) return null;
  const own = editsOf(data, thing.id);
  const isPinned = own.some(({ verb }) => verb === 'pin');
  const node = ownerOf(data, thing.node);
  const run = (action: (thing: Thing) => void) => (): void => void attempt(() => action(thing));
  return (
    <Section title={`Selected ${nameOf(thing)}`} summary={isPinned ? 'pinned' : own.length > 0 ? 'edited' : undefined}>
      <PoseFields thing={thing} />
      <div className="placing-pair">
        <Button
          icon={isPinned ? PinOff : Pin}
          title="A pinned thing stays as it is under any seed, and whatever else changes."
          disabled={!canPin(data, thing)}
          onClick={run(togglePin)}
        >
          {isPinned ? 'Unpin' : 'Pin'}
        </Button>
        <Button icon={Copy} onClick={run(duplicateThing)}>
          Duplicate
        </Button>
        <Button
          icon={Undo2}
          title="Takes back all of its edits, so that it is as it was generated."
          disabled={!canRestore(data, thing)}
          onClick={run(restoreThing)}
        >
          Restore
        </Button>
        <Button icon={Trash2} kind="danger" onClick={run(deleteThing)}>
          Delete
        </Button>
      </div>
      <code className="hint">{thing.id}</code>
      {node !== undefined && (
        <p className="thing-maker">
          Placed by{' '}
          <button type="button" aria-label={`Select ${node}`} onClick={() => selectNode(node)}>
            {node}
          </button>
          , with these settings:
        </p>
      )}
    </Section>
  );
}
