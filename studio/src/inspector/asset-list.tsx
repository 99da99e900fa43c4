import { Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { type JsonSchema, schemaOf } from 'worldloom/editing';
import { model } from 'worldloom/nodes';
import { attempt, notify } from '../app/notices.js';
import { asAsset } from '../document/assets.js';
import { renameAsset } from '../document/rename-node.js';
import { applyChanges, useDocument } from '../document/store.js';
import { Button } from '../ui/index.js';
import type { ControlProps } from './form/line.js';
import { pickFile } from './form/pick-file.js';
import { RecordSlot } from './form/record-field.js';
import { rootSlot, type Scope } from './form/slot.js';
import { SlotField } from './form/slot-field.js';

const { type: _, salt: __, ...DESCRIPTION } = schemaOf(model).properties ?? {};
const NAMED: JsonSchema = {
  type: 'object',
  description: 'Models, each named and described once. The name then works wherever a model does.',
  propertyNames: { pattern: '^[^./$]+$' },
  additionalProperties: {
    anyOf: [
      { type: 'string', 'x-input': ['asset'] },
      { type: 'string', 'x-file': 'model' },
      { type: 'object', properties: DESCRIPTION },
    ],
  },
};
const FILE: JsonSchema = { type: 'string', 'x-file': 'assets', description: 'A file of named models.' };

async function addModel(): Promise<void> {
  const file = await pickFile('model');
  if (file === undefined) return;
  const { asset, changes } = asAsset(useDocument.getState().data, file);
  if (changes.length > 0) applyChanges(`Add ${asset}`, changes);
  else notify(`That model is already named ${asset}.`);
}

function NamedModels(props: ControlProps): ReactNode {
  return <RecordSlot {...props} rename={(from, to) => renameAsset(props.slot.path, from, to)} />;
}

/** The world's `assets`: named models, files of them, or a list of both. */
export function AssetList({ assets, scope }: { assets: unknown; scope: Scope }): ReactNode {
  const parts = Array.isArray(assets)
    ? assets.map((value, at) => ({ value, path: ['assets', at], label: `Assets ${at + 1}` }))
    : [{ value: assets ?? undefined, path: ['assets'], label: 'Assets' }];
  return (
    <>
      {parts.map((part) => {
        const isFile = typeof part.value === 'string';
        const slot = rootSlot({ ...part, scope, schema: isFile ? FILE : NAMED, optional: true });
        return <SlotField key={part.label} slot={slot} Control={isFile ? undefined : NamedModels} />;
      })}
      <Button icon={Upload} onClick={() => attempt(addModel)}>
        Add a model from a file
      </Button>
    </>
  );
}
