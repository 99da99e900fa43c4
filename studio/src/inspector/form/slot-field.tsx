import { Circle, Ellipsis, RotateCcw, Variable } from 'lucide-react';
import { type ComponentType, type ReactNode, type SyntheticEvent, useEffect, useRef, useState } from 'react';
import { attempt } from '../../app/notices.js';
import { recordOf } from '../../document/data.js';
import { kindsTaken } from '../../nodes/branches.js';
import { ProblemNotes } from '../../nodes/problem-mark.js';
import { type PlacedProblem, pathText, problemsWithin } from '../../nodes/problems.js';
import { useNodeGraph } from '../../nodes/use-node-graph.js';
import { Menu, type MenuItem } from '../../ui/index.js';
import { makeParameter } from '../parameters.js';
import { BuiltValue, builtValue } from './built-value.js';
import { convert } from './convert.js';
import { findNodeFor } from './find-node.js';
import {
  type Form,
  type FormKind,
  formFor,
  formsOf,
  numberIn,
  PARAMETER,
  PICK,
  RANDOM,
  takesPoints,
  YAML,
} from './forms.js';
import { explain } from './help-line.js';
import type { ControlProps } from './line.js';
import { NodeSlot, ParameterSlot } from './link-fields.js';
import { ListSlot, PickSlot } from './list-field.js';
import { NumberSlot, NumbersSlot, RandomSlot } from './number-fields.js';
import { ObjectSlot } from './object-field.js';
import { ChoiceSlot, ColorSlot, FileSlot, TextSlot, ToggleSlot } from './plain-fields.js';
import { RecordSlot } from './record-field.js';
import { type Slot, shownIn, write } from './slot.js';
import { YamlField } from './yaml-field.js';

/** A function, since some of these draw slots in their turn, and so import this file. */
function controlFor(kind: FormKind): ComponentType<ControlProps> {
  return {
    number: NumberSlot,
    toggle: ToggleSlot,
    choice: ChoiceSlot,
    color: ColorSlot,
    text: TextSlot,
    node: NodeSlot,
    file: FileSlot,
    numbers: NumbersSlot,
    list: ListSlot,
    object: ObjectSlot,
    record: RecordSlot,
    parameter: ParameterSlot,
    random: RandomSlot,
    pick: PickSlot,
    yaml: YamlField,
  }[kind];
}

/** A list or an object leaves the problems of its parts to those. */
function problemsAt({ scope, path, value }: Slot, { kind }: Form): PlacedProblem[] {
  const within = problemsWithin(scope.problems, path);
  const hasParts =
    kind === 'object' || kind === 'record' || kind === 'pick' || (kind === 'list' && Array.isArray(value));
  return hasParts ? within.filter(({ at }) => at === pathText(path)) : within;
}

function menuOf(slot: Slot, current: Form, choose: (form: Form) => void): MenuItem[] {
  const { schema, value, optional, fallback, path } = slot;
  const hasParams = Object.keys(recordOf(useNodeGraph.getState().data.params)).length > 0;
  const computed = [hasParams && PARAMETER, numberIn(schema) && RANDOM, PICK];
  const item =
    (group: string) =>
    (form: Form): MenuItem => ({
      label: form.label,
      group,
      checked: form.label === current.label,
      run: () => form.label === current.label || choose(form),
    });
  const canBeShared = path[0] !== 'params' && current !== PARAMETER && shownIn(slot) !== undefined;
  return [
    ...(slot.actions ?? []),
    ...(optional
      ? [
          {
            label: fallback === undefined ? 'Leave it out' : 'Reset to the default',
            icon: RotateCcw,
            disabled: value === undefined,
            run: () => write(slot, undefined),
          },
        ]
      : []),
    ...formsOf(schema).map(item('own')),
    ...[...computed.filter((form) => !!form), YAML].map(item('computed')),
    ...(canBeShared
      ? [
          {
            label: 'Make it a parameter',
            group: 'share',
            icon: Variable,
            run: () => void attempt(() => makeParameter(slot)),
          },
        ]
      : []),
  ];
}

interface SlotFieldProps {
  slot: Slot;
  open?: boolean;
  /** In place of the control for the value's form. */
  Control?: ComponentType<ControlProps>;
}

/** The control for a value in whatever form it is written, with a menu of the other forms. */
export function SlotField({ slot, open, Control }: SlotFieldProps): ReactNode {
  // A form that has no value yet, such as a node that is still to be chosen. It lasts until the value changes.
  const [wanted, setWanted] = useState<{ form: Form; for: unknown }>();
  const [conversions, setConversions] = useState(0);
  const element = useRef<HTMLDivElement>(null);
  // Another form is another control, and the menu that had the focus has gone with the old one.
  useEffect(() => {
    if (conversions > 0)
      element.current?.querySelector<HTMLElement>('input, select, textarea, button:not(.slot-menu)')?.focus();
  }, [conversions]);
  const shown = shownIn(slot);
  const form = wanted && wanted.for === shown ? wanted.form : formFor(shown, formsOf(slot.schema));
  const isSeeded = form !== wanted?.form && (form === RANDOM || form === PICK || takesPoints(form));
  const choose = (to: Form): void => {
    // A value that the seed decided stays what it is now.
    const built = isSeeded && to !== RANDOM && to !== PICK && !takesPoints(to) ? builtValue(slot) : undefined;
    const value = convert(built ?? shown, to, slot.schema, findNodeFor(slot));
    setWanted(value === undefined ? { form: to, for: shown } : undefined);
    setConversions(conversions + 1);
    if (value !== undefined) write(slot, value);
  };
  const point = (event: SyntheticEvent): void => {
    if (!slot.schema.description) return;
    event.stopPropagation();
    explain(slot);
  };
  const Shown = Control ?? controlFor(form.kind);
  const takesField = form.kind === 'number' && kindsTaken(slot.schema).includes('field');
  const menu = (
    <Menu
      label={`Options for ${slot.label.toLowerCase()}`}
      icon={takesField ? Circle : Ellipsis}
      className={takesField ? 'slot-menu takes-field' : 'slot-menu'}
      items={() => menuOf(slot, form, choose)}
    />
  );
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only follows the pointer and the focus of the controls in it.
    <div
      ref={element}
      className={slot.value === undefined ? 'slot unset' : 'slot'}
      data-path={pathText(slot.path)}
      onPointerOver={point}
      onFocus={point}
    >
      <Shown slot={slot} form={form} menu={menu} open={conversions > 0 || open} />
      {isSeeded && <BuiltValue slot={slot} />}
      <ProblemNotes problems={problemsAt(slot, form)} />
    </div>
  );
}
