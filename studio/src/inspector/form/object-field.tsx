import { type ReactNode, useState } from 'react';
import type { JsonSchema } from 'worldloom/editing';
import { entryOf, recordOf } from '../../document/data.js';
import { problemsWithin } from '../../nodes/problems.js';
import { labelOf } from '../../nodes/written.js';
import { Section } from '../../ui/index.js';
import { findNodeFor } from './find-node.js';
import { Fold } from './fold.js';
import type { ControlProps } from './line.js';
import { keySlot, type Slot, shownIn } from './slot.js';
import { SlotField } from './slot-field.js';
import { startValue } from './start-value.js';

interface KeysProps {
  slot: Slot;
  schema: JsonSchema;
  /** How many of its first keys are shown though they are not written. */
  first: number;
  /** Keys that are shown elsewhere. */
  without?: readonly string[];
  /** Keys that go under "More" unless they are written. */
  rare?: readonly string[];
  adapt?(slot: Slot, key: string): Slot;
}

/** Late in most schemas, but among the first things that people look for. */
const ALWAYS = ['color', 'roofColor', 'houses', 'form'];

/** The keys of an object: those that are written, needed or first, and the rest folded away. */
export function Keys({ slot, schema, first, without = [], rare = [], adapt }: KeysProps): ReactNode {
  const { properties = {}, required = [] } = schema;
  const written = Object.keys(recordOf(shownIn(slot)));
  // As it was when it was first shown, so that no control moves while it is in use.
  const [wasWritten] = useState(written);
  const keys = [...new Set([...Object.keys(properties), ...written])].filter((key) => !without.includes(key));
  const leading = keys.filter((key) => !rare.includes(key)).filter((key, at) => at < first || ALWAYS.includes(key));
  const isMain = (key: string): boolean => [wasWritten, required, leading].some((list) => list.includes(key));
  const others = keys.filter((key) => !isMain(key));
  const [usual, seldom] = [false, true].map((isRare) => others.filter((key) => rare.includes(key) === isRare));
  const more = [...(usual.length > 2 ? usual : []), ...seldom];
  const base = shownIn(slot) === undefined ? startValue(schema, findNodeFor(slot)) : undefined;
  const fields = (list: readonly string[]): ReactNode =>
    list.map((key) => {
      const own = (entryOf(properties, key) ?? {}) as JsonSchema;
      const child = keySlot(slot, key, own, !required.includes(key), base);
      return <SlotField key={key} slot={adapt?.(child, key) ?? child} />;
    });
  const isWrong = more.some((key) => problemsWithin(slot.scope.problems, [...slot.path, key]).length > 0);
  const set = more.filter((key) => written.includes(key));
  return (
    <>
      {fields(keys.filter((key) => !more.includes(key)))}
      {more.length > 0 && (
        <Section
          title="More"
          open={false}
          held={isWrong}
          summary={(set.length > 0 ? set : more).map(labelOf).join(', ').toLowerCase()}
        >
          {fields(more)}
        </Section>
      )}
    </>
  );
}

export function ObjectSlot(props: ControlProps): ReactNode {
  const { slot, form, open = slot.value !== undefined } = props;
  return (
    <Fold {...props} open={open}>
      <Keys slot={slot} schema={form.schema} first={4} />
    </Fold>
  );
}
