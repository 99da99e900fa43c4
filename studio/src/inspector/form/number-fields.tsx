import { type ReactNode, useRef, useState } from 'react';
import { childOf, type JsonSchema } from 'worldloom/editing';
import { attempt } from '../../app/notices.js';
import { listOf, recordOf } from '../../document/data.js';
import { beginGesture } from '../../document/store.js';
import { type Drag, NumberField, NumberInput, type Scale } from '../../ui/index.js';
import type { NumberInputProps } from '../../ui/number-field.js';
import { isQuotedNumber, numberIn } from './forms.js';
import { type ControlProps, fieldProps, Line } from './line.js';
import { scaleFor } from './slider-scale.js';
import { changeLabel, itemSlot, placeholderOf, shownIn, write } from './slot.js';
import { SlotField } from './slot-field.js';
import { nearestAllowed, startValue } from './start-value.js';

function limitsOf({ type, minimum, exclusiveMinimum, maximum }: JsonSchema): Partial<NumberInputProps> {
  return { min: minimum, above: exclusiveMinimum, max: maximum, integer: type === 'integer' };
}

function numberOr(value: unknown): number | undefined {
  return typeof value === 'number' || isQuotedNumber(value) ? Number(value) : undefined;
}

/** The span stays as it is until the value reaches an end of it. */
function useScale(schema: JsonSchema, unit: string | undefined, value?: number, usual?: number): Scale | undefined {
  const scale = useRef<Scale>(undefined);
  const { low = Infinity, high = -Infinity } = scale.current ?? {};
  if (value !== undefined && !(value > low && value < high)) scale.current = scaleFor(schema, unit, value, usual);
  return scale.current;
}

export function NumberSlot(props: ControlProps): ReactNode {
  const { slot, form } = props;
  const unit = slot.schema['x-unit'];
  const [dragged, setDragged] = useState<number>();
  const value = numberOr(shownIn(slot));
  // One that is not set has a slider only if zero is a fair place for that to start.
  const start = value ?? (form.schema.type === 'number' && nearestAllowed(form.schema, 0) === 0 ? 0 : undefined);
  const scale = useScale(form.schema, unit, dragged === undefined ? start : undefined, numberOr(slot.fallback));
  const drag = (): Drag<number> => {
    const gesture = beginGesture(changeLabel(slot));
    const finish = (how: 'end' | 'cancel') => (): void => {
      setDragged(undefined);
      void attempt(gesture[how]);
    };
    const update = (to: number): void => {
      setDragged(to);
      void attempt(() => gesture.update(slot.changes(to)));
    };
    return { update, commit: finish('end'), cancel: finish('cancel') };
  };
  return (
    <NumberField
      {...fieldProps(props)}
      {...limitsOf(form.schema)}
      value={dragged ?? value}
      unit={unit}
      scale={scale}
      placeholder={placeholderOf(slot)}
      onChange={(to) => write(slot, to, true)}
      onClear={slot.optional ? () => write(slot, undefined) : undefined}
      onDrag={drag}
    />
  );
}

/** What each of several numbers is: as the help names them, as in "[width, depth]", or else by axis. */
function partNames(whole: JsonSchema, own: JsonSchema): string[] {
  const { length = 0 } = own.prefixItems ?? {};
  const listed = [...(whole.description ?? '').matchAll(/\[([a-z]\w*(?:, [a-z]\w*)+)\]/gi)].map(([, names]) =>
    names.split(', '),
  );
  const named = listed.find((names) => names.length === length);
  if (own['x-position']) return ['x', 'z'];
  return named ?? (length === 3 ? ['x', 'y', 'z'] : Array.from({ length }, (_, at) => String(at + 1)));
}

interface RowProps extends ControlProps {
  parts: readonly { name: string; schema: JsonSchema; value: unknown; onChange(value: number): void }[];
}

function NumberRow({ parts, ...props }: RowProps): ReactNode {
  const unit = props.slot.schema['x-unit'] ?? props.form.schema['x-unit'];
  const isShort = parts.length <= 2 && parts.every(({ name }) => name.length <= 1);
  const inputs = (
    <div className={`number-row of-${parts.length}`}>
      {parts.map(({ name, schema, value, onChange }) => (
        <span key={name} className="number-part">
          {!/^\d/.test(name) && <span aria-hidden>{name}</span>}
          <NumberInput
            {...limitsOf(schema)}
            label={`${props.slot.label} ${name}`}
            value={numberOr(value)}
            placeholder={placeholderOf(props.slot)}
            step={schema.type === 'integer' || Math.abs(Number(value)) >= 2 ? 1 : 0.1}
            unit={isShort ? undefined : unit}
            onChange={onChange}
          />
        </span>
      ))}
    </div>
  );
  return isShort ? <Line {...props}>{inputs}</Line> : <Line {...props} below={inputs} />;
}

/** A position, a size or a range. */
export function NumbersSlot(props: ControlProps): ReactNode {
  const { slot, form } = props;
  const shown = Array.isArray(shownIn(slot)) ? slot : { ...slot, value: undefined, fallback: undefined };
  const items = partNames(slot.schema, form.schema).map((name, at) => ({
    name,
    item: itemSlot(shown, at, childOf(form.schema, at) ?? {}, name, startValue(form.schema)),
  }));
  if (listOf(shownIn(shown)).some((each) => typeof each !== 'number')) {
    const rows = items.map(({ name, item }) => <SlotField key={name} slot={item} />);
    return <Line {...props} below={<div className="nested">{rows}</div>} />;
  }
  const parts = items.map(({ name, item }) => ({
    name,
    schema: item.schema,
    value: shownIn(item),
    onChange: (to: number) => write(item, to, true),
  }));
  return <NumberRow {...props} parts={parts} />;
}

/** `{ $random: [low, high] }`, or the same of whole numbers. */
export function RandomSlot(props: ControlProps): ReactNode {
  const { slot } = props;
  const [[key, written]] = Object.entries(recordOf(shownIn(slot)));
  const ends = listOf(written);
  const schema = { ...numberIn(slot.schema), ...(key === '$integer' && { type: 'integer' }) };
  const parts = ['drawn from', 'to'].map((name, at) => ({
    name,
    schema,
    value: ends[at],
    onChange: (to: number) => write(slot, { [key]: ends.with(at, to) }, true),
  }));
  return <NumberRow {...props} parts={parts} />;
}
