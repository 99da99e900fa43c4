import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Data, listOf, recordOf } from '../../../document/data.js';
import { IconButton, NumberInput, type Option, Select } from '../../../ui/index.js';

interface EntryTableProps {
  /** What they are, such as `Models`. */
  label: string;
  written: unknown;
  models: readonly Option<string>[];
  /** `one` holds a single entry or none, and `some` cannot be emptied. */
  holds?: 'one' | 'some';
  onChange(written: unknown): void;
}

const SCALE = { usual: 1, above: 0, step: 0.05 };
const COLUMNS = [
  { key: 'weight', label: 'Weight', help: 'How often it is chosen, against the others.', usual: 1, min: 0, step: 0.5 },
  { key: 'scale_min', label: 'Least size', help: "As a multiple of its model's size.", ...SCALE },
  { key: 'scale_max', label: 'Greatest size', help: "As a multiple of its model's size.", ...SCALE },
  { key: 'yaw', label: 'Turn', help: 'Degrees added to the way it faces.', usual: 0, min: -360, max: 360, step: 15 },
  { key: 'z_offset', label: 'Lift', help: 'Metres by which it is raised.', usual: 0, min: -100, max: 100, step: 0.1 },
];

/** An entry with one value changed. One that says no more than its mesh is written as that alone. */
export function entryWith(written: unknown, key: string, value: unknown): unknown {
  const before = typeof written === 'string' ? { mesh: written } : recordOf(written);
  const after: Record<string, unknown> = { ...before, [key]: value };
  if (key.startsWith('scale_')) {
    const [other, keep] = key === 'scale_min' ? (['scale_max', Math.max] as const) : (['scale_min', Math.min] as const);
    const limit = before[other] ?? 1;
    if (typeof limit === 'number') after[other] = keep(limit, Number(value));
    // Without it, each axis would be drawn by itself.
    if (!('scale_min' in before || 'scale_max' in before)) after.uniform_scale ??= true;
  }
  if (key === 'mesh') delete after.bounds;
  for (const column of COLUMNS) if (after[column.key] === column.usual) delete after[column.key];
  return `${Object.keys(after)}` === 'mesh' ? after.mesh : after;
}

export function EntryTable({ label, written, models, holds, onChange }: EntryTableProps): ReactNode {
  const list = listOf(written);
  const write = (next: readonly unknown[]): void =>
    onChange(holds === 'one' || (next.length === 1 && list.length === 1 && !Array.isArray(written)) ? next[0] : next);
  const columns = COLUMNS.slice(holds === 'one' ? 1 : 0);
  const row = (each: unknown, index: number): ReactNode => {
    const entry: Data = typeof each === 'string' ? { mesh: each } : recordOf(each);
    const name = String(entry.mesh ?? 'a box').replace(/^kit:/, '');
    const set = (key: string, value: unknown): void => write(list.with(index, entryWith(each, key, value)));
    return (
      <tr key={index}>
        <td>
          <Select
            hideLabel
            label={`${label}: model ${index + 1}`}
            value={entry.mesh === undefined ? undefined : String(entry.mesh)}
            placeholder="A plain box"
            options={models}
            onChange={(mesh) => set('mesh', mesh)}
          />
        </td>
        {columns.map(({ key, label: heading, help: _, usual, ...limits }) => (
          <td key={key}>
            <NumberInput
              {...limits}
              label={`${heading} of ${name}`}
              value={Array.isArray(entry[key]) ? undefined : Number(entry[key] ?? usual)}
              placeholder={String(Array.isArray(entry[key]) ? entry[key] : usual)}
              onChange={(value) => set(key, value)}
            />
          </td>
        ))}
        <td>
          <IconButton
            icon={X}
            label={`Remove ${name}`}
            disabled={holds === 'some' && list.length === 1}
            onClick={() => write(list.toSpliced(index, 1))}
          />
        </td>
      </tr>
    );
  };
  return (
    <table className="recipe-entries" aria-label={label}>
      <thead>
        <tr>
          <th scope="col">{label}</th>
          {columns.map(({ key, label: heading, help }) => (
            <th key={key} scope="col" title={help}>
              {list.length > 0 && heading}
            </th>
          ))}
          <td />
        </tr>
      </thead>
      <tbody>
        {list.map(row)}
        {(holds !== 'one' || list.length === 0) && (
          <tr>
            <td>
              <Select
                hideLabel
                label={`${label}: add a model`}
                value={undefined}
                placeholder="Add a model…"
                options={models}
                onChange={(mesh) => write([...list, mesh])}
              />
            </td>
          </tr>
        )}
      </tbody>
    </table>
  );
}
