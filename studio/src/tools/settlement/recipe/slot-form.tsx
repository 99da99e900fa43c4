import { Trash2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { matchSlot } from 'worldloom/values';
import { attempt } from '../../../app/notices.js';
import { type Data, listOf } from '../../../document/data.js';
import { applyChanges, beginGesture, type Change } from '../../../document/store.js';
import { type Drag, IconButton, NumberField, type Option, TextField, Toggle } from '../../../ui/index.js';
import { EntryTable } from './entry-table.js';
import { overrideOf, type Recipe, recipeChanges, renameChanges, slotChanges, withoutOverride } from './recipe.js';
import { HELP, modelKeyOf, type Slot } from './slots.js';

interface SlotProps {
  recipe: Recipe;
  slot: Slot;
  slots: readonly Slot[];
  models: readonly Option<string>[];
}

const MOST_BUILDINGS = 10_000;

export function changeRecipe({ name }: Recipe, changes: Change[]): void {
  void attempt(() => applyChanges(`Change the recipe of ${name}`, changes));
}

function DensityField({ recipe, slot }: SlotProps): ReactNode {
  const override = overrideOf(recipe, slot);
  const changesFor = (density: number): Change[] =>
    override ? [{ op: 'set', path: override.path, value: density }] : slotChanges(recipe, slot, { density });
  const drag = (): Drag<number> => {
    const gesture = beginGesture(`Change the density of ${slot.id}`);
    return { update: (density) => gesture.update(changesFor(density)), commit: gesture.end, cancel: gesture.cancel };
  };
  const value = Number(override?.value ?? slot.entries.density ?? slot.usual);
  return (
    <NumberField
      label="Density"
      help={override && `${recipe.name} has a density of its own for this slot, and that is what changes.`}
      value={Number.isFinite(value) ? value : undefined}
      min={0}
      max={1}
      step={0.01}
      onChange={(density) => changeRecipe(recipe, changesFor(density))}
      onDrag={drag}
    />
  );
}

function BuildingFields({ recipe, slot, slots }: SlotProps): ReactNode {
  const override = overrideOf(recipe, slot);
  const { weight = 1, min_count = 0, max_count } = slot.entries;
  const counts = override ? [listOf(override.value)[0], listOf(override.value).at(-1)] : [min_count, max_count];
  const [least, most] = counts.map((count) => (typeof count === 'number' ? count : undefined));
  const count = (low: number, high: number | undefined): void =>
    changeRecipe(
      recipe,
      override && high !== undefined
        ? [{ op: 'set', path: override.path, value: low === high ? low : [low, high] }]
        : [
            ...slotChanges(recipe, slot, { min_count: low || undefined, max_count: high }),
            ...withoutOverride(recipe, slot),
          ],
    );
  const others = slots.filter((other) => other !== slot).map(({ id }) => id);
  return (
    <>
      <TextField
        label="Name"
        help="The ids of its buildings hold it, so their edits are lost if it changes."
        value={slot.id}
        refuse={(id) => (id.trim() === '' ? 'Type a name.' : matchSlot(id, others) && 'Another slot has that name.')}
        onChange={(id) => changeRecipe(recipe, renameChanges(recipe, slot, id.trim()))}
      />
      <NumberField
        label="Share"
        help="Its weight against the other buildings."
        value={Number(weight)}
        min={0}
        step={0.1}
        onChange={(next) => changeRecipe(recipe, slotChanges(recipe, slot, { weight: next }))}
      />
      <NumberField
        label="At least"
        value={least}
        integer
        min={0}
        onChange={(low) => count(Math.min(low, MOST_BUILDINGS), most === undefined ? undefined : Math.max(most, low))}
      />
      <NumberField
        label="At most"
        value={most}
        placeholder="any"
        integer
        min={0}
        actions={
          most !== undefined && (
            <IconButton icon={X} size={13} label="Allow any number" onClick={() => count(least ?? 0, undefined)} />
          )
        }
        onChange={(high) => count(Math.min(least ?? 0, high), Math.min(high, MOST_BUILDINGS))}
      />
    </>
  );
}

export function SlotForm(props: SlotProps): ReactNode {
  const { recipe, slot, models } = props;
  const { kind, id, entries } = slot;
  const set = (values: Data): void => changeRecipe(recipe, slotChanges(recipe, slot, values));
  const table = (label: string, key: string, holds?: 'one' | 'some'): ReactNode => (
    <EntryTable
      label={label}
      written={entries[key]}
      models={models}
      holds={holds}
      onChange={(value) => set({ [key]: value })}
    />
  );
  const enable = (isOn: boolean): void =>
    changeRecipe(recipe, [
      ...slotChanges(recipe, slot, { enabled: isOn ? undefined : false }),
      ...(isOn ? [] : withoutOverride(recipe, slot)),
    ]);
  const remove = (): void =>
    changeRecipe(recipe, [...recipeChanges(recipe, slot.path, undefined), ...withoutOverride(recipe, slot)]);
  return (
    <div className="recipe-slot">
      <div className="recipe-fields">
        {slot.path.length > 0 && <Toggle label="In use" value={entries.enabled !== false} onChange={enable} />}
        {kind === 'density' && <DensityField {...props} />}
        {kind === 'building' ? <BuildingFields {...props} /> : <p className="hint">{HELP[id]}</p>}
        {kind === 'building' && <IconButton icon={Trash2} label={`Remove the slot ${id}`} onClick={remove} />}
      </div>
      {table(
        kind === 'single' ? 'Model' : 'Models',
        modelKeyOf(slot),
        ({ building: 'some', single: 'one', density: undefined } as const)[kind],
      )}
      {kind === 'building' && table('Around each', 'local_props')}
      {kind === 'building' && recipe.type === 'village' && table('Garden fences', 'garden_fence')}
    </div>
  );
}
