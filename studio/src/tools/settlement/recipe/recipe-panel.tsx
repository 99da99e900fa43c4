import { Plus } from 'lucide-react';
import { Fragment, type ReactNode, useState } from 'react';
import { attempt } from '../../../app/notices.js';
import { selectNode, useSelection } from '../../../app/selection.js';
import { listOf } from '../../../document/data.js';
import { applyChanges, useDocument } from '../../../document/store.js';
import { Button, IconButton } from '../../../ui/index.js';
import { nodeOf } from '../../placing/chain.js';
import { isSettlement } from '../ground-plan.js';
import { backToKitChanges, type Recipe, recipeChanges } from './recipe.js';
import { changeRecipe, SlotForm } from './slot-form.js';
import { freeSlotId, GROUPS, modelKeyOf, type Slot, slotsOf } from './slots.js';
import { useModels, useRecipe } from './use-recipe.js';
import './recipe.css';

/** A building keeps it when it is renamed. */
function keyOf({ kind, id, path }: Slot): string {
  return kind === 'building' ? path.join() : id;
}

function summaryOf(slot: Slot): string {
  return slot.entries.enabled === false ? 'off' : String(listOf(slot.entries[modelKeyOf(slot)]).length || 'empty');
}

function Slots({ recipe }: { recipe: Recipe }): ReactNode {
  const [chosen, choose] = useState<string>();
  const models = useModels(recipe);
  const slots = slotsOf(recipe.type, recipe.data);
  const slot = slots.find((each) => keyOf(each) === chosen) ?? slots.find((each) => each.kind !== 'single') ?? slots[0];
  const addBuilding = (): void => {
    const path = ['building_slots', listOf(recipe.data.building_slots).length];
    const model = models.find(({ value }) => /^kit:(barn|mausoleum)/.test(value)) ?? models[0];
    changeRecipe(recipe, recipeChanges(recipe, path, { building_id: freeSlotId(slots), main_building: model.value }));
    choose(path.join());
  };
  return (
    <div className="recipe">
      <nav aria-label={`Slots of the ${recipe.type}`}>
        {Object.entries(GROUPS).map(([kind, heading]) => (
          <Fragment key={kind}>
            <h3>
              {heading}
              {kind === 'building' && (
                <IconButton icon={Plus} size={14} label="Add a building slot" onClick={addBuilding} />
              )}
            </h3>
            {slots
              .filter((each) => each.kind === kind)
              .map((each) => (
                <button
                  key={keyOf(each)}
                  type="button"
                  aria-label={each.id}
                  aria-pressed={each === slot}
                  onClick={() => choose(keyOf(each))}
                >
                  <span className="grow clip">{each.id.replaceAll('_', ' ')}</span>
                  <span className="hint">{summaryOf(each)}</span>
                </button>
              ))}
          </Fragment>
        ))}
      </nav>
      <div className="recipe-main">
        <header className="row">
          <p className="hint grow">
            {recipe.isKit
              ? `${recipe.name} is made of the built-in kit. A change copies that to `
              : `${recipe.name} is made from `}
            <code>{recipe.file}</code>
          </p>
          {!recipe.isKit && (
            <Button
              kind="quiet"
              title="The file stays as it is."
              onClick={() => attempt(() => applyChanges(`Build ${recipe.name} from the kit`, backToKitChanges(recipe)))}
            >
              Use the built-in kit
            </Button>
          )}
        </header>
        <SlotForm key={keyOf(slot)} recipe={recipe} slot={slot} slots={slots} models={models} />
      </div>
    </div>
  );
}

function RecipeOf({ name }: { name: string }): ReactNode {
  const recipe = useRecipe(name);
  return typeof recipe === 'object' ? (
    <Slots recipe={recipe} />
  ) : (
    <p className="empty">{recipe ?? 'Reading the recipe…'}</p>
  );
}

export function RecipePanel(): ReactNode {
  const data = useDocument((state) => state.data);
  const selected = useSelection(({ node }) => node);
  const names = Object.keys(data.nodes).filter((name) => isSettlement(nodeOf(data, name).type));
  const name = names.find((each) => each === selected) ?? (names.length === 1 ? names[0] : undefined);
  if (name !== undefined) return <RecipeOf key={`${name} ${nodeOf(data, name).type}`} name={name} />;
  return (
    <div className="empty">
      <p>
        A recipe says which models a village, a farm or a cemetery is made of.{' '}
        {names.length > 0 ? 'Choose one:' : 'Press M to place one.'}
      </p>
      <div className="row wrap">
        {names.map((each) => (
          <Button key={each} onClick={() => selectNode(each)}>
            {each}
          </Button>
        ))}
      </div>
    </div>
  );
}
