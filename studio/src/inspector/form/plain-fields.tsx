import { FolderOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { PALETTE } from 'worldloom/masonry';
import { attempt } from '../../app/notices.js';
import { entryOf } from '../../document/data.js';
import { IconButton, Select, TextInput, Toggle } from '../../ui/index.js';
import { choicesOf } from './forms.js';
import { type ControlProps, fieldProps, Line } from './line.js';
import { pickFile } from './pick-file.js';
import { placeholderOf, type Slot, shownIn, write } from './slot.js';

const HEX_COLOR = /^#[\da-f]{6}$/i;

/** A document writes text that starts with a dollar with two. */
function textIn(slot: Slot): string {
  const value = shownIn(slot);
  return typeof value === 'string' ? value.replace(/^\$\$/, '$') : '';
}

function writeText(slot: Slot, text: string): void {
  const escaped = text.startsWith('$') ? `$${text}` : text;
  write(slot, text === '' && slot.optional ? undefined : escaped);
}

export function ToggleSlot(props: ControlProps): ReactNode {
  const value = shownIn(props.slot);
  // Left out, it depends on other settings, which a switch cannot show.
  if (typeof value !== 'boolean')
    return <ChoiceSlot {...props} form={{ ...props.form, schema: { enum: [true, false] } }} />;
  return <Toggle {...fieldProps(props)} value={value} onChange={(to) => write(props.slot, to)} />;
}

export function ChoiceSlot(props: ControlProps): ReactNode {
  const { slot, form } = props;
  const choices = choicesOf(form.schema);
  const value = shownIn(slot) === undefined ? '' : String(shownIn(slot));
  const words = (choice: unknown): string => (typeof choice === 'boolean' ? (choice ? 'on' : 'off') : String(choice));
  const options = choices.map((choice) => ({ value: String(choice), label: words(choice) }));
  const color = choices.every((choice) => entryOf(PALETTE, String(choice))) && entryOf(PALETTE, value);
  return (
    <Line {...props}>
      {typeof color === 'string' && <span className="color-dot" style={{ backgroundColor: color }} />}
      <Select
        label={slot.label}
        hideLabel
        value={value}
        options={
          slot.optional && slot.fallback === undefined
            ? [{ value: '', label: placeholderOf(slot) }, ...options]
            : options
        }
        onChange={(to) =>
          write(
            slot,
            choices.find((choice) => String(choice) === to),
          )
        }
      />
    </Line>
  );
}

export function ColorSlot(props: ControlProps): ReactNode {
  const { slot } = props;
  const value = textIn(slot);
  const withSign = (text: string): string => text.trim().replace(/^#?/, '#');
  const isLeftOut = (text: string): boolean => slot.optional && text.trim() === '';
  return (
    <Line {...props}>
      <input
        type="color"
        className={HEX_COLOR.test(value) ? undefined : 'no-color'}
        aria-label={`Pick ${slot.label.toLowerCase()}`}
        value={HEX_COLOR.test(value) ? value : '#b5ad9c'}
        onChange={(event) => write(slot, event.target.value, true)}
      />
      <TextInput
        label={slot.label}
        className="code"
        value={value}
        placeholder={placeholderOf(slot)}
        refuse={(text) => (isLeftOut(text) || HEX_COLOR.test(withSign(text)) ? undefined : 'A colour is #rrggbb.')}
        onChange={(text) => write(slot, isLeftOut(text) ? undefined : withSign(text))}
      />
    </Line>
  );
}

/** Text of several lines, such as rules or a drawing. It is written on leaving. */
function Paragraph({ slot }: { slot: Slot }): ReactNode {
  const [typed, setTyped] = useState<string>();
  const text = typed ?? textIn(slot);
  return (
    <textarea
      aria-label={slot.label}
      rows={Math.min(14, text.split('\n').length + 1)}
      wrap="off"
      spellCheck={false}
      value={text}
      onChange={(event) => setTyped(event.target.value)}
      onBlur={() => {
        if (typed !== undefined) writeText(slot, typed);
        setTyped(undefined);
      }}
    />
  );
}

export function TextSlot(props: ControlProps): ReactNode {
  const { slot, form } = props;
  const value = textIn(slot);
  if (value.includes('\n') || form.schema.pattern?.includes('\\n'))
    return <Line {...props} below={<Paragraph slot={slot} />} />;
  return (
    <Line {...props}>
      <TextInput
        label={slot.label}
        value={value}
        placeholder={placeholderOf(slot)}
        onChange={(text) => writeText(slot, text)}
      />
    </Line>
  );
}

export function FileSlot(props: ControlProps): ReactNode {
  const { slot, form } = props;
  const choose = async (): Promise<void> => {
    const path = await pickFile(form.schema['x-file'] ?? '');
    if (path !== undefined) writeText(slot, path);
  };
  return (
    <Line {...props}>
      <TextInput
        label={slot.label}
        value={textIn(slot)}
        placeholder="no file"
        onChange={(text) => writeText(slot, text.trim())}
      />
      <IconButton
        icon={FolderOpen}
        size={15}
        label={`Choose a file for ${slot.label.toLowerCase()}`}
        onClick={() => attempt(choose)}
      />
    </Line>
  );
}
