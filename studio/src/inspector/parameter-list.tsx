import { PencilLine, Plus, SlidersHorizontal, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { childOf, schemaOf } from 'worldloom/editing';
import { attempt } from '../app/notices.js';
import { recordOf } from '../document/data.js';
import { ProblemNotes } from '../nodes/problem-mark.js';
import { pathText, problemsWithin } from '../nodes/problems.js';
import { declarationOf } from '../nodes/written.js';
import { IconButton, Section } from '../ui/index.js';
import { Keys } from './form/object-field.js';
import { NameInput } from './form/record-field.js';
import { rootSlot, type Scope } from './form/slot.js';
import { SlotField } from './form/slot-field.js';
import { addParameter, removeParameter, renameParameter, valueSlot } from './parameters.js';

interface ParameterProps {
  name: string;
  written: unknown;
  scope: Scope;
  onRename(): void;
}

function Parameter({ name, written, scope, onRename }: ParameterProps): ReactNode {
  const [isDescribing, describe] = useState(false);
  const actions = [
    { label: 'Limits, unit and help', icon: SlidersHorizontal, run: () => describe(!isDescribing) },
    { label: 'Rename', icon: PencilLine, run: onRename },
    { label: 'Remove', icon: Trash2, run: () => void attempt(() => removeParameter(name)) },
  ];
  const slot = { ...valueSlot(name, written, scope), actions };
  const [path, schema, full] = [['params', name], schemaOf('parameter'), declarationOf(written)];
  const isBare = full !== written;
  const declaration = rootSlot({
    scope,
    label: name,
    path,
    schema,
    value: isBare ? undefined : written,
    fallback: full,
  });
  const own = problemsWithin(scope.problems, slot.path);
  const others = problemsWithin(scope.problems, path).filter((problem) => !own.includes(problem));
  return (
    <>
      <SlotField slot={slot} />
      <ProblemNotes problems={others.filter(({ at }) => at === pathText(path))} />
      {(isDescribing || others.length > 0) && (
        <fieldset className="nested" aria-label={`Declaration of ${name}`}>
          <Keys slot={declaration} schema={schema} first={8} without={['default']} />
        </fieldset>
      )}
    </>
  );
}

/** The world's `params`, each with a control for its default. */
export function ParameterList({ params, scope }: { params: unknown; scope: Scope }): ReactNode {
  const entries = Object.entries(recordOf(params));
  const [naming, setNaming] = useState<{ name?: string }>();
  const from = naming?.name;
  const input = naming && (
    <NameInput
      key="name input"
      label={from === undefined ? 'Name of the new parameter' : `New name for ${from}`}
      value={from}
      taken={entries.map(([name]) => name)}
      schema={childOf(schemaOf('world'), 'params')?.propertyNames}
      onChange={(to) => (from === undefined ? addParameter(to) : renameParameter(from, to))}
      onDone={() => setNaming(undefined)}
    />
  );
  const add = <IconButton icon={Plus} size={15} label="Add a parameter" onClick={() => setNaming({})} />;
  return (
    <Section title="Parameters" opensOn={naming} actions={add}>
      {entries.map(([name, written]) =>
        name === from ? (
          input
        ) : (
          <Parameter key={name} name={name} written={written} scope={scope} onRename={() => setNaming({ name })} />
        ),
      )}
      {from === undefined && input}
      {entries.length === 0 && !naming && (
        <p className="hint">
          The few settings that matter, gathered here. Choose “Make it a parameter” in the menu of any setting.
        </p>
      )}
    </Section>
  );
}
