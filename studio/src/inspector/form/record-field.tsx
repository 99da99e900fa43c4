import { PencilLine, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { childOf, type JsonSchema } from 'worldloom/editing';
import { attempt } from '../../app/notices.js';
import { recordOf } from '../../document/data.js';
import { IconButton, Select, TextInput } from '../../ui/index.js';
import { findNodeFor } from './find-node.js';
import { Fold } from './fold.js';
import { type ControlProps, Line } from './line.js';
import { keySlot, shownIn, unlessEmpty, write } from './slot.js';
import { SlotField } from './slot-field.js';
import { startValue } from './start-value.js';

interface NameInputProps {
  label: string;
  value?: string;
  taken: readonly string[];
  /** What a name may be. */
  schema?: JsonSchema;
  onChange(name: string): unknown;
  onDone(): void;
}

function focus(input: HTMLInputElement | null): void {
  input?.focus();
  input?.select();
}

/** Asks for the name of a new or renamed entry. */
export function NameInput({ label, value = '', taken, schema, onChange, onDone }: NameInputProps): ReactNode {
  const change = (name: string): void => {
    void attempt(() => onChange(name));
    onDone();
  };
  if (schema?.enum) {
    const options = schema.enum.map(String).filter((name) => !taken.includes(name));
    return <Select label={label} value={undefined} options={options} onChange={change} />;
  }
  const refuse = (name: string): string | undefined => {
    if (taken.includes(name)) return 'That name is taken.';
    const isAllowed = name.trim() !== '' && name !== '__proto__' && new RegExp(schema?.pattern ?? '', 'u').test(name);
    return isAllowed ? undefined : 'Use letters and digits, and start with a letter.';
  };
  return (
    <TextInput
      ref={focus}
      label={label}
      placeholder="A name, then Enter"
      value={value}
      refuse={refuse}
      onChange={change}
      onDone={onDone}
    />
  );
}

interface RecordProps extends ControlProps {
  /** In place of changing only the key. */
  rename?(from: string, to: string): unknown;
}

/** Values under names that the user chooses. */
export function RecordSlot({ rename, ...props }: RecordProps): ReactNode {
  const { slot, form } = props;
  const record = recordOf(shownIn(slot));
  const names = Object.keys(record);
  const schema = childOf(form.schema, '') ?? {};
  /** The entry that is being named; none for a new one. */
  const [naming, setNaming] = useState<{ name?: string }>();
  const [added, setAdded] = useState<string>();
  const replace = (entries: [string, unknown][]): void => write(slot, unlessEmpty(slot, Object.fromEntries(entries)));
  const name = (to: string): unknown => {
    const from = naming?.name;
    setAdded(to);
    if (from === undefined)
      return replace([...Object.entries(record), [to, startValue(schema, findNodeFor(slot)) ?? {}]]);
    return rename
      ? rename(from, to)
      : replace(Object.entries(record).map(([key, value]) => [key === from ? to : key, value]));
  };
  const input = naming && (
    <NameInput
      label={naming.name === undefined ? `New name in ${slot.label.toLowerCase()}` : `New name for ${naming.name}`}
      value={naming.name}
      taken={names}
      schema={form.schema.propertyNames}
      onChange={name}
      onDone={() => setNaming(undefined)}
    />
  );
  const add = (
    <IconButton icon={Plus} size={15} label={`Add to ${slot.label.toLowerCase()}`} onClick={() => setNaming({})} />
  );
  if (names.length === 0)
    return (
      <Line {...props} below={input}>
        <span className="hint">none</span>
        {add}
      </Line>
    );
  return (
    <Fold {...props} open={names.length <= 12} opensOn={naming} actions={add}>
      {names.map((key) => {
        const actions = [
          { label: 'Rename', icon: PencilLine, run: () => setNaming({ name: key }) },
          {
            label: 'Remove',
            icon: Trash2,
            run: () => replace(Object.entries(record).filter(([each]) => each !== key)),
          },
        ];
        if (naming?.name === key) return <div key={key}>{input}</div>;
        return (
          <SlotField
            key={key}
            slot={{ ...keySlot(slot, key, schema, false), label: key, actions }}
            open={key === added}
          />
        );
      })}
      {naming?.name === undefined && input}
    </Fold>
  );
}
