import { Trees } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Stroke } from 'worldloom/terrain';
import { create } from 'zustand';
import { notify } from '../../app/notices.js';
import { useSelection } from '../../app/selection.js';
import { freeName } from '../../document/references.js';
import { applyChanges, useDocument, type WorldData } from '../../document/store.js';
import { useLive } from '../../live/store.js';
import { NumberField, type Option, Segments, Select } from '../../ui/index.js';
import type { ActiveTool, Tool, ToolContext, ToolPointer } from '../tool.js';
import { MaskTint } from './mask-tint.js';
import { type Painting, painter, type Tip } from './painter.js';
import { TipFields } from './tip-fields.js';
import { brushOf, type Canvas, isFull, maskCanvases, scatterCanvases, sowChanges, strokeChanges } from './wiring.js';

const MODES = {
  thicken: { label: 'Thicken', step: 'Thicken plants', effect: { set: 1 } },
  clear: { label: 'Clear', step: 'Clear plants', effect: { set: 0 } },
  erase: { label: 'Erase', step: 'Erase painted plants', effect: { erase: true } },
};
type Mode = keyof typeof MODES;

/** New scatters, by the name that each gets. */
const SEEDBEDS: Record<string, object> = {
  woods: { assets: [{ asset: 'oak', weight: 3 }, 'birch'], spacing: 8 },
  pines: { assets: ['pine'], spacing: 6 },
  birches: { assets: ['birch'], spacing: 6 },
  willows: { assets: ['willow'], spacing: 12 },
  bushes: { assets: ['bush', 'fern'], spacing: 3 },
  rocks: { assets: [{ asset: 'rock', weight: 3 }, 'boulder'], spacing: 5, role: 'prop' },
};

// No node's name has a slash.
const ALL = '/all';
const NEW = '/new/';

interface Settings extends Tip {
  readonly mode: Mode;
  readonly strength: number;
  readonly target: string;
}

const useSettings = create<Settings>(() => ({ mode: 'thicken', target: ALL, radius: 20, hardness: 0.5, strength: 1 }));

function targetsOf(data: WorldData, canSow: boolean): Option<string>[] {
  const scatters = scatterCanvases(data);
  const sown = Object.keys(canSow ? SEEDBEDS : {});
  return [
    ...(scatters.filter(({ isPlant }) => isPlant).length > 1 ? [{ value: ALL, label: 'All plants' }] : []),
    ...scatters.map(({ node }) => ({ value: node, label: node, group: 'In this world' })),
    ...sown.map((name) => ({ value: NEW + name, label: `New ${name}`, group: 'Only where painted' })),
    ...maskCanvases(data).map(({ node }) => ({ value: node, label: node, group: 'Other brush nodes' })),
  ];
}

/** The chosen one, or the first if this world has none such. */
function targetOf(data: WorldData): string | undefined {
  const values = targetsOf(data, useLive.getState().kind === 'land').map(({ value }) => value);
  return values.find((value) => value === useSettings.getState().target) ?? values[0];
}

function canvasesOf(data: WorldData): Canvas[] {
  const [target, scatters] = [targetOf(data), scatterCanvases(data)];
  if (target === ALL) return scatters.filter(({ isPlant }) => isPlant);
  return [...scatters, ...maskCanvases(data)].filter(({ node }) => node === target);
}

/** Those of the world that is shown, which have been checked. A stroke on several scatters is given once. */
function shownStrokes(): Stroke[] {
  const { world, data } = useLive.getState();
  if (!world || !data) return [];
  const brushes = canvasesOf(data as WorldData).flatMap((canvas) => brushOf(data as WorldData, canvas) ?? []);
  const strokes = brushes.flatMap((name) => (world.node(name)?.strokes ?? []) as Stroke[]);
  return [...new Map(strokes.map((stroke) => [JSON.stringify(stroke), stroke])).values()];
}

function commit(mode: Mode, stroke: Stroke): void {
  const { data } = useDocument.getState();
  const seedbed = targetOf(data)?.split(NEW)[1];
  if (seedbed !== undefined && mode === 'thicken') {
    const name = freeName(data, seedbed);
    applyChanges(`Plant ${seedbed}`, sowChanges(data, name, SEEDBEDS[seedbed], stroke));
    useSettings.setState({ target: name });
    return;
  }
  const canvases = canvasesOf(data).filter((canvas) => mode !== 'thicken' || !isFull(data, canvas));
  const changes = canvases.flatMap((canvas) => strokeChanges(data, canvas, stroke));
  if (changes.length > 0) applyChanges(MODES[mode].step, changes);
  else if (mode === 'thicken')
    notify('These already grow as thickly as their spacing allows. Lower that, or choose a new kind under “What”.');
  else notify(`There is nothing here to ${mode} yet.`);
}

function activate(context: ToolContext): ActiveTool {
  const { node } = useSelection.getState();
  const isPaintable = targetsOf(useDocument.getState().data, false).some(({ value }) => value === node);
  if (isPaintable) useSettings.setState({ target: node });

  const tint = new MaskTint(context);
  /** By painting, the strokes that are not in the picture yet. */
  const pending = new Map<Painting, Stroke>();
  let isActive = true;
  const refresh = (changed?: Stroke): void => {
    if (isActive) tint.show([...shownStrokes(), ...pending.values()], changed);
  };
  const begin = (_: unknown, { ctrl }: ToolPointer): Painting => {
    const { mode: chosen, strength } = useSettings.getState();
    const mode = ctrl && chosen !== 'erase' ? (chosen === 'clear' ? 'thicken' : 'clear') : chosen;
    const show = (stroke: Stroke, newest: Stroke): void => {
      pending.set(painting, stroke);
      refresh(newest);
    };
    const painting: Painting = {
      effect: { ...MODES[mode].effect, ...(strength < 1 && { strength }) },
      show: useLive.getState().kind === 'land' ? show : undefined,
      commit: (stroke) => commit(mode, stroke),
      end() {
        pending.delete(painting);
        refresh();
      },
    };
    return painting;
  };
  const brush = painter(context, useSettings, begin);
  const subscriptions = [
    useLive.subscribe((now, before) => now.world !== before.world && refresh()),
    useSettings.subscribe((now, before) => now.target !== before.target && refresh()),
  ];
  refresh();
  return {
    ...brush,
    frame() {
      brush.frame?.();
      tint.frame();
    },
    dispose() {
      isActive = false;
      for (const unsubscribe of subscriptions) unsubscribe();
      brush.dispose();
      tint.dispose();
    },
  };
}

function Options(): ReactNode {
  const settings = useSettings();
  const data = useDocument((state) => state.data);
  const canSow = useLive(({ kind }) => kind === 'land');
  const set = useSettings.setState;
  return (
    <>
      <Segments
        label="Brush"
        hideLabel
        value={settings.mode}
        options={Object.entries(MODES).map(([value, { label }]) => ({ value: value as Mode, label }))}
        onChange={(mode) => set({ mode })}
      />
      <Select
        label="What"
        help="A scatter keeps to its own spacing, slopes, heights and cover."
        value={targetOf(data)}
        options={targetsOf(data, canSow)}
        onChange={(target) => set({ target, ...(target.startsWith(NEW) && { mode: 'thicken' }) })}
      />
      <NumberField
        label="Strength"
        value={settings.strength}
        min={0.05}
        max={1}
        step={0.05}
        onChange={(strength) => set({ strength })}
      />
      <TipFields tip={settings} onChange={set} />
    </>
  );
}

export const plantsTool: Tool = {
  id: 'plants',
  label: 'Paint plants',
  icon: Trees,
  key: 'P',
  hint: 'Drag over the ground. Ctrl swaps Thicken and Clear; [ and ] set the size.',
  cursor: 'crosshair',
  drawsStrokes: true,
  unavailable: ({ data, kind }) =>
    data && kind !== 'planet' && targetsOf(data as WorldData, kind === 'land').length > 0
      ? undefined
      : 'This world has no land to plant, and no scatter to paint.',
  Options,
  activate,
};
