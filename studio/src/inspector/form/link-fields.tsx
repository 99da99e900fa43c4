import { ArrowUpRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { selectNode } from '../../app/selection.js';
import { recordOf } from '../../document/data.js';
import { colorOf } from '../../nodes/kinds.js';
import { offersFor } from '../../nodes/sources.js';
import { useNodeGraph } from '../../nodes/use-node-graph.js';
import { nodeIn, parameterIn } from '../../nodes/written.js';
import { IconButton, Select } from '../../ui/index.js';
import { valueSlot } from '../parameters.js';
import { type ControlProps, Line } from './line.js';
import { shownIn, write } from './slot.js';
import { SlotField } from './slot-field.js';

/** The name of a node, from those that fit and would make no loop. */
export function NodeSlot(props: ControlProps): ReactNode {
  const { slot, form } = props;
  const graph = useNodeGraph();
  const accepts = form.schema['x-input'] ?? [];
  const shown = shownIn(slot);
  const value = typeof shown === 'string' ? shown : '';
  const offers = offersFor(graph, accepts, slot.scope.node).map((offer) => ({ ...offer, label: offer.value }));
  const node = nodeIn(value);
  const canBeNone = slot.optional && (value !== '' ? slot.fallback === undefined : shown === undefined);
  return (
    <Line {...props}>
      <span className="socket-dot" style={{ color: colorOf(accepts.length > 2 ? undefined : accepts[0]) }} />
      <Select
        label={slot.label}
        hideLabel
        value={value === '' && !canBeNone ? undefined : value}
        placeholder={offers.length > 0 ? 'Choose…' : 'No node fits'}
        options={canBeNone ? [{ value: '', label: 'none' }, ...offers] : offers}
        onChange={(to) => write(slot, to === '' ? undefined : to)}
      />
      {graph.nodes.has(node) && (
        <IconButton icon={ArrowUpRight} size={14} label={`Go to ${node}`} onClick={() => selectNode(node)} />
      )}
    </Line>
  );
}

/** `$name`, and under it that parameter's own value. */
export function ParameterSlot(props: ControlProps): ReactNode {
  const { slot } = props;
  const params = recordOf(useNodeGraph(({ data }) => data.params));
  const name = parameterIn(shownIn(slot));
  // A parameter's own value shows no further one, since they may name each other.
  const own = name !== undefined && Object.hasOwn(params, name) && slot.path[0] !== 'params';
  const below = own && (
    <div className="nested">
      <SlotField key={name} slot={{ ...valueSlot(name, params[name], slot.scope, slot.schema), label: `$${name}` }} />
    </div>
  );
  return (
    <Line {...props} below={below}>
      <Select
        label={slot.label}
        hideLabel
        value={name === undefined ? undefined : `$${name}`}
        options={Object.keys(params).map((each) => `$${each}`)}
        onChange={(to) => write(slot, to)}
      />
    </Line>
  );
}
