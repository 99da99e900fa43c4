import type { ReactNode } from 'react';
import { isRecord } from '../../document/data.js';
import { problemsWithin } from '../../nodes/problems.js';
import { Section } from '../../ui/index.js';
import type { ControlProps } from './line.js';
import { placeholderOf, shownIn } from './slot.js';
import { asYaml } from './yaml-field.js';

const LONGEST_SUMMARY = 8;

/** The start of a value, in a few words. */
function summaryOf(value: unknown, depth = 0): string {
  if (Array.isArray(value) && !value.every(Number.isFinite)) {
    if (value.some((item) => Array.isArray(item)) || value.length > LONGEST_SUMMARY) return `${value.length} items`;
    return value.map((item) => summaryOf(item, depth + 1)).join(', ');
  }
  if (!isRecord(value)) return asYaml(Array.isArray(value) ? value.slice(0, LONGEST_SUMMARY) : value);
  const entries = Object.entries(value).slice(0, depth > 0 ? 1 : LONGEST_SUMMARY);
  return entries
    .map(([key, item]) => `${typeof item === 'string' ? '' : `${key} `}${summaryOf(item, depth + 1)}`)
    .join(', ');
}

interface FoldProps extends ControlProps {
  open: boolean;
  opensOn?: unknown;
  /** After the menu. */
  actions?: ReactNode;
  children: ReactNode;
}

/** A list or an object, which folds away unless something in it is wrong. */
export function Fold({ slot, form, menu, open, opensOn, actions, children }: FoldProps): ReactNode {
  const shown = shownIn(slot);
  const isEmpty = Object.keys(shown ?? {}).length === 0;
  return (
    <Section
      title={slot.label}
      help={slot.schema.description}
      summary={
        isEmpty
          ? shown === undefined
            ? placeholderOf(slot)
            : 'none'
          : summaryOf(form.kind === 'record' ? Object.keys(shown as object) : shown)
      }
      open={open}
      opensOn={opensOn}
      held={problemsWithin(slot.scope.problems, slot.path).some(({ severity }) => severity === 'error')}
      actions={
        <span className="field-actions">
          {menu}
          {actions}
        </span>
      }
    >
      <fieldset className="nested" aria-label={slot.label}>
        {children}
      </fieldset>
    </Section>
  );
}
