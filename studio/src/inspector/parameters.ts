// The changes to a world's `params`, which keep the places that use them right.

import { type JsonSchema, parameterSchema } from 'worldloom/editing';
import { notify } from '../app/notices.js';
import { isRecord, pathsTo, recordOf } from '../document/data.js';
import { openSideFiles } from '../document/side-files.js';
import { applyChanges, type Change, fileOf, useDocument } from '../document/store.js';
import { declarationOf, isDraw } from '../nodes/written.js';
import { plainPath } from '../workspace/paths.js';
import { formFor, formsOf, numberIn } from './form/forms.js';
import { scaleFor } from './form/slider-scale.js';
import { rootSlot, type Scope, type Slot, shownIn } from './form/slot.js';

/** The slot of a parameter's default. `use` is the schema of a place that uses it, which may say more of it. */
export function valueSlot(name: string, written: unknown, scope: Scope, use?: JsonSchema): Slot {
  const declaration = declarationOf(written);
  const { default: value, ...own } = parameterSchema(written);
  const isPlain = numberIn(own) !== undefined || own.enum !== undefined;
  const schema =
    use && !isPlain
      ? { ...use, default: undefined, description: own.description ?? use.description }
      : { ...own, 'x-unit': own['x-unit'] ?? use?.['x-unit'] };
  const isBare = declaration !== written;
  const path = isBare ? ['params', name] : ['params', name, 'default'];
  // An object in place of a bare value would be read as a declaration.
  const changes = (to: unknown): Change[] => [
    { op: 'set', path, value: isBare && declarationOf(to) === to ? { default: to } : to },
  ];
  return rootSlot({ scope, label: name, path, schema, value, fallback: undefined, changes });
}

/** The changes that put a value in place of each use of a parameter, in files of assets too. */
async function replacingUses(name: string, value: unknown): Promise<Change[]> {
  const sideFiles = (await openSideFiles()).filter(({ key }) => key === 'assets');
  return [undefined, ...new Set(sideFiles.map(({ file }) => plainPath(file)))].flatMap((file) =>
    pathsTo((each) => each === `$${name}`, fileOf(file)?.data)
      // The last first, since with no value an item of a list goes.
      .toReversed()
      .map((path): Change => ({ op: 'set', file, path, value })),
  );
}

function warnOfDraws(value: unknown): void {
  if (pathsTo(isDraw, value).length > 0)
    notify('A draw goes by the name under which it is written, so this one has been drawn anew.', 'warning');
}

function declare(name: string, value: unknown): Change[] {
  const { params } = useDocument.getState().data;
  if (isRecord(params)) return [{ op: 'set', path: ['params', name], value }];
  return [{ op: 'set', path: ['params'], value: { [name]: value }, before: 'nodes' }];
}

export function addParameter(name: string): void {
  applyChanges(`Add the parameter ${name}`, declare(name, { default: 1 }));
}

/** Moves a value into a new parameter, with its unit, its help and the span of its slider. */
export function makeParameter(slot: Slot): void {
  const [value, { schema }] = [shownIn(slot), slot];
  const params = recordOf(useDocument.getState().data.params);
  const key = String(slot.path.findLast((step) => typeof step === 'string' && /^[A-Za-z][\w-]*$/.test(step)));
  let name = key;
  for (let number = 2; Object.hasOwn(params, name); number++) name = `${key}${number}`;
  const { kind, schema: own } = formFor(value, formsOf(schema));
  const span = kind === 'number' ? scaleFor(own, schema['x-unit'], Number(value)) : undefined;
  const declaration = {
    default: value,
    type: kind === 'node' || kind === 'file' ? kind : own.type === 'integer' ? 'integer' : undefined,
    min: span && Math.min(span.low, Number(value)),
    max: span && Math.max(span.high, Number(value)),
    choices: own.enum,
    unit: schema['x-unit'],
    help: schema.description?.replace(/ Default:? .*$/, ''),
  };
  applyChanges(`Make the parameter ${name}`, [...declare(name, declaration), ...slot.changes(`$${name}`)]);
  warnOfDraws(value);
}

export async function renameParameter(from: string, to: string): Promise<void> {
  const uses = await replacingUses(from, `$${to}`);
  applyChanges(`Rename ${from}`, [...uses, { op: 'rename', path: ['params', from], to }]);
  warnOfDraws(recordOf(useDocument.getState().data.params)[to]);
}

/** Each place that used it gets its default. */
export async function removeParameter(name: string): Promise<void> {
  const params = recordOf(useDocument.getState().data.params);
  const { default: value } = declarationOf(params[name]);
  const uses = await replacingUses(name, value ?? undefined);
  const path = Object.keys(params).length > 1 ? ['params', name] : ['params'];
  applyChanges(`Remove the parameter ${name}`, [...uses, { op: 'delete', path }]);
  if (uses.length > 0) warnOfDraws(value);
}
