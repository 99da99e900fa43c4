import { ArrowDown, ArrowUp, Copy, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { childOf } from 'worldloom/editing';
import { attempt } from '../../app/notices.js';
import { listOf } from '../../document/data.js';
import { problemsWithin } from '../../nodes/problems.js';
import { Button, IconButton, type MenuItem } from '../../ui/index.js';
import { findNodeFor } from './find-node.js';
import { Fold } from './fold.js';
import { formsOf } from './forms.js';
import { type ControlProps, Line } from './line.js';
import { pickFile } from './pick-file.js';
import { itemSlot, keySlot, placeholderOf, shownIn, unlessEmpty, write } from './slot.js';
import { SlotField } from './slot-field.js';
import { nextItem } from './start-value.js';

const PAGE = 20;
const MOST_OPEN = 8;

export function ListSlot(props: ControlProps): ReactNode {
  const { slot, form } = props;
  const { minItems = 0, maxItems = Infinity } = form.schema;
  const items = listOf(shownIn(slot));
  const [count, setCount] = useState(PAGE);
  const [additions, setAdditions] = useState(0);
  const schemaAt = (at: number): typeof form.schema => childOf(form.schema, at) ?? {};
  const replace = (next: readonly unknown[]): void =>
    write(slot, next.length < minItems && slot.optional ? undefined : unlessEmpty(slot, next));
  const add = async (): Promise<void> => {
    const format = formsOf(schemaAt(0)).find(({ kind }) => kind === 'file')?.schema['x-file'];
    const next = [...items];
    do next.push(nextItem(next, schemaAt(next.length), findNodeFor(slot)) ?? (format && (await pickFile(format))));
    while (next.length < minItems);
    if (next.includes(undefined)) throw new Error(`There is nothing that could go in ${slot.label.toLowerCase()} yet.`);
    replace(next);
    setCount(Math.max(count, next.length));
    setAdditions(additions + 1);
  };
  const actionsAt = (at: number): MenuItem[] => {
    const moved = (to: number) => () => replace(items.with(at, items[to]).with(to, items[at]));
    const isNeeded = items.length <= minItems && !slot.optional;
    return [
      { label: 'Move up', icon: ArrowUp, disabled: at === 0, run: moved(at - 1) },
      { label: 'Move down', icon: ArrowDown, disabled: at === items.length - 1, run: moved(at + 1) },
      {
        label: 'Duplicate',
        icon: Copy,
        disabled: items.length >= maxItems,
        run: () => replace(items.toSpliced(at, 0, items[at])),
      },
      { label: 'Remove', icon: Trash2, disabled: isNeeded, run: () => replace(items.toSpliced(at, 1)) },
    ];
  };
  const addButton = (
    <IconButton
      icon={Plus}
      size={15}
      label={`Add to ${slot.label.toLowerCase()}`}
      disabled={items.length >= maxItems}
      onClick={() => attempt(add)}
    />
  );
  if (items.length === 0)
    return (
      <Line {...props}>
        <span className="hint">{shownIn(slot) === undefined && minItems > 0 ? placeholderOf(slot) : 'none'}</span>
        {addButton}
      </Line>
    );
  const isWrong = (at: number): boolean => problemsWithin(slot.scope.problems, [...slot.path, at]).length > 0;
  const rows = items.flatMap((_, at) => {
    if (at >= count && !isWrong(at)) return [];
    const item = { ...itemSlot(slot, at, schemaAt(at), String(at + 1)), actions: actionsAt(at) };
    return [{ item, isNew: additions > 0 && at === items.length - 1 }];
  });
  return (
    <Fold {...props} open={items.length <= MOST_OPEN} opensOn={additions} actions={addButton}>
      {rows.map(({ item, isNew }) => (
        <SlotField key={item.label} slot={item} open={isNew} />
      ))}
      {items.length > count && (
        <Button onClick={() => setCount(count + 5 * PAGE)}>Show more of the {items.length}</Button>
      )}
    </Fold>
  );
}

/** `{ $choice: [...] }`, of which each item is as the slot itself. */
export function PickSlot({ slot, form, menu }: ControlProps): ReactNode {
  const schema = { type: 'array', items: slot.schema, minItems: 1, description: slot.schema.description };
  const list = { ...keySlot(slot, '$choice', schema, false), label: `${slot.label}: one of` };
  return <ListSlot slot={list} form={{ ...form, schema }} menu={menu} />;
}
