import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { Random } from '../../src/math/index.js';
import { draftsWritten } from '../../studio/src/document/drafts.js';
import { loadDocument, readWorldFile } from '../../studio/src/document/load.js';
import { findOutsideChanges } from '../../studio/src/document/outside-changes.js';
import { mergeConflict, mergeOf, revert, save, saveAs, settleConflict } from '../../studio/src/document/save.js';
import {
  closeDocument,
  discardDocument,
  listWorlds,
  newDocument,
  openDocument,
  openFile,
} from '../../studio/src/document/session.js';
import {
  applyChanges,
  beginGesture,
  fileOf,
  redo,
  setText,
  undo,
  useDocument,
} from '../../studio/src/document/store.js';
import { useWorkspace } from '../../studio/src/workspace/store.js';
import { textOf } from '../formats/support.js';
import { rejection } from '../support/files.js';
import { startDocument } from './document.js';

const WORLD = `# Mine.
seed: 1 # lucky
bounds: [-20, -20, 20, 20]
nodes:
  ground: { type: terrain, height: 3 } # level
`;
const RECIPE = '# Slots.\nbuilding_slots: [] # none yet\n';
const now = useDocument.getState;
const seedTo = (value) => ({ op: 'set', path: ['seed'], value });
const withSeed = (seed, text = WORLD) => text.replace('seed: 1', `seed: ${seed}`);

describe('changes', () => {
  test('undo and redo retrace any run of steps, in side files too', async () => {
    await startDocument(WORLD, { 'kit/recipe.yaml': RECIPE });
    await openFile('.\\kit\\recipe.yaml');
    const snapshot = () => [
      now().text,
      parse(now().text),
      fileOf('kit/recipe.yaml').text,
      fileOf('dug.blockedits')?.bytes,
    ];
    const random = new Random('steps');
    const states = [snapshot()];
    for (let step = 2; step < 40; step++) {
      const all = [
        seedTo(step),
        { op: 'append', path: ['edits'], value: { delete: `woods/0,0/${step}` } },
        { op: 'insert', file: 'kit/recipe.yaml', path: ['building_slots', 0], value: { weight: step } },
        { op: 'write', file: 'dug.blockedits', content: Uint8Array.of(step) },
      ];
      applyChanges(
        `Step ${step}`,
        all.filter((_, at) => at === step % 4 || random.next() < 0.3),
      );
      expect(now().data).toEqual(parse(now().text));
      states.push(snapshot());
    }
    for (const state of states.toReversed().slice(1)) {
      undo();
      expect(snapshot()).toEqual(state);
    }
    expect([now().dirty, now().undoLabel, now().redoLabel]).toEqual([false, undefined, 'Step 2']);
    for (const state of states.slice(1)) {
      redo();
      expect(snapshot()).toEqual(state);
    }
  });

  test('a drag is one step, which the world follows, and leaves nothing if it is cancelled', async () => {
    await startDocument(WORLD);
    const { bounds } = now().data;
    const drag = beginGesture('Raise');
    for (const value of [4, 5, 6]) {
      drag.update([
        { op: 'set', path: ['nodes', 'ground', 'height'], value },
        { op: 'append', path: ['edits'], value: { add: 'a', at: [0, 0] } },
      ]);
      expect((await loadDocument()).heightAt(0, 0)).toBe(value);
    }
    drag.end();
    drag.update(seedTo(9));
    expect([now().done.length, now().data.seed, now().data.edits.length, now().data.bounds === bounds]).toEqual([
      1,
      1,
      1,
      true,
    ]);
    const { text } = now();
    for (const stop of [(gesture) => gesture.cancel(), undo]) {
      const gesture = beginGesture('Reroll');
      gesture.update(seedTo(2));
      stop(gesture);
      gesture.end();
      expect([now().text, now().data.seed, now().undoLabel]).toEqual([text, 1, 'Raise']);
    }
    undo();
    expect(now().text).toBe(WORLD);
  });

  test('a step that fails changes nothing, and one that changes nothing is no step', async () => {
    await startDocument(WORLD);
    expect(() => applyChanges('Bad', [seedTo(2), { op: 'set', path: ['bounds', 0], value: Number.NaN }])).toThrow(
      'cannot be NaN',
    );
    expect(() => applyChanges('Bad', [seedTo(2), { ...seedTo(2), file: 'other.yaml' }])).toThrow(
      'other.yaml is not open',
    );
    applyChanges('Same', [seedTo(1), { op: 'delete', path: ['edits', 3] }]);
    expect([now().text, now().done, now().dirty]).toEqual([WORLD, [], false]);
  });

  test('typing joins into a step, and text that cannot be read keeps the last data and bars the tools', async () => {
    await startDocument(WORLD);
    setText(withSeed(12));
    setText(withSeed('[12'));
    expect([now().data.seed, now().syntaxError?.code, now().done.length]).toEqual([12, 'SYNTAX', 1]);
    expect(() => applyChanges('Reroll', seedTo(3))).toThrow('Mend the text first');
    undo();
    expect([now().text, now().syntaxError]).toEqual([WORLD, undefined]);
    for (const text of ['', 'nodes: 3', 'nodes: { a: }', '[1]']) {
      setText(text);
      expect(Object.values(now().data.nodes)).toEqual(text.includes('a:') ? [{}] : []);
    }
  });
});

describe('saving', () => {
  test('writes only what has changed, in the encoding and line ends that it had', async () => {
    const encode = (text) => Uint8Array.from(Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'));
    const { disk, drafts, stored } = await startDocument(encode(WORLD), { 'recipe.yaml': RECIPE });
    await openFile('recipe.yaml');
    applyChanges('Reroll', [
      seedTo(2),
      { op: 'write', file: 'new.json', content: '' },
      { op: 'set', file: 'new.json', path: [], value: { a: 1 } },
    ]);
    expect([await save(), now().dirty, drafts.size]).toEqual([true, false, 0]);
    expect([disk.get('world.yaml'), disk.get('recipe.yaml'), JSON.parse(stored('new.json'))]).toEqual([
      encode(withSeed(2)),
      RECIPE,
      { a: 1 },
    ]);
    undo();
    expect([now().dirty, await save(), disk.get('world.yaml'), disk.has('new.json')]).toEqual([
      true,
      true,
      encode(WORLD),
      true,
    ]);
  });

  test('under another name leaves the old file, takes the history along, and replaces nothing', async () => {
    const { stored } = await startDocument(WORLD, { 'taken.yaml': 'theirs' });
    applyChanges('Reroll', seedTo(2));
    expect((await rejection(saveAs('taken'))).message).toContain('taken.yaml is already there');
    expect((await rejection(saveAs('copy.json'))).message).toContain('written in YAML');
    await saveAs('copy');
    expect([now().name, now().dirty, stored(), stored('copy.yaml'), stored('taken.yaml')]).toEqual([
      'copy.yaml',
      false,
      WORLD,
      withSeed(2),
      'theirs',
    ]);
    undo();
    expect(now().text).toBe(WORLD);
  });

  test('an example takes a free name, and leaves nothing behind unless it is changed', async () => {
    const { disk, drafts } = await startDocument(WORLD);
    await newDocument('world', WORLD);
    await closeDocument();
    expect([disk.size, drafts.size]).toEqual([1, 0]);
    await newDocument('world', WORLD);
    applyChanges('Reroll', seedTo(2));
    await newDocument('world', WORLD);
    expect(now().name).toBe('world-3.yaml');
    expect(await listWorlds()).toMatchObject([
      { name: 'world-2.yaml', unsaved: true },
      { name: 'world.yaml', unsaved: false },
    ]);
    for (const _ of [1, 2]) {
      await openDocument('world-2.yaml');
      expect(now().text).toBe(withSeed(2));
      await closeDocument();
    }
  });

  test('a world that was never saved can be deleted, and brought back', async () => {
    const { drafts } = await startDocument(WORLD);
    await newDocument('sketch', WORLD);
    applyChanges('Reroll', seedTo(2));
    const restore = await discardDocument();
    expect([now().name, drafts.size]).toEqual([undefined, 0]);
    await restore();
    await draftsWritten();
    expect([now().name, now().text, now().undoLabel, drafts.size]).toEqual(['sketch.yaml', withSeed(2), 'Reroll', 1]);
  });

  test.each([
    [1, 2, [0x89, 0x57, 0x4c, 0x45]],
    [2, 1, undefined],
  ])(
    'a stored draft is taken up only if its version is known, and is kept: version %i',
    async (version, seed, bytes) => {
      const draft = { ...JSON.parse(textOf('draft.json')), version };
      const { disk, drafts } = await startDocument(WORLD, { [draft.name]: draft.files[0].original });
      drafts.set(draft.id, JSON.stringify(draft));
      await openDocument(draft.name);
      await draftsWritten();
      expect([now().data.seed, fileOf('dug.blockedits')?.bytes]).toEqual([seed, bytes && Uint8Array.from(bytes)]);
      expect(JSON.parse(drafts.get(draft.id))).toMatchObject({ version, files: draft.files });
      expect(disk.get(draft.name)).toBe(draft.files[0].original);
    },
  );

  test('work that could not be backed up is not closed away', async () => {
    await startDocument(WORLD);
    useWorkspace.getState().workspace.drafts.put = () => Promise.reject(new Error('The disk is full.'));
    applyChanges('Reroll', seedTo(2));
    expect((await rejection(closeDocument())).message).toContain('The disk is full.');
    expect(now().data.seed).toBe(2);
    await save();
    await closeDocument();
  });
});

describe('a change outside', () => {
  test('is reloaded as a step, and so is a file that the world only reads', async () => {
    const { disk } = await startDocument(WORLD, { 'a.png': 'one' });
    const first = await readWorldFile('./a.png');
    expect((await rejection(readWorldFile('b.png'))).code).toBe('FILE_NOT_FOUND');
    disk.set('world.yaml', withSeed(5));
    await findOutsideChanges();
    expect([now().text, now().dirty, (await readWorldFile('a.png')) === first]).toEqual([withSeed(5), false, true]);
    for (const name of ['a.png', 'b.png']) {
      const { revision } = now();
      await findOutsideChanges();
      expect(now().revision).toBe(revision);
      disk.set(name, 'two');
      await findOutsideChanges();
      expect([now().revision, new TextDecoder().decode(await readWorldFile(name))]).toEqual([revision + 1, 'two']);
    }
    undo();
    expect([now().text, now().dirty]).toEqual([WORLD, true]);
  });

  test('that deletes the file leaves the world open, to be saved again', async () => {
    const { disk, stored } = await startDocument(WORLD);
    disk.delete('world.yaml');
    await findOutsideChanges();
    await closeDocument();
    await openDocument('world.yaml');
    expect([now().dirty, await save(), stored()]).toEqual([true, true, WORLD]);
  });

  test('that deletes an untouched side file lets it go', async () => {
    const { disk } = await startDocument(WORLD, { 'recipe.yaml': RECIPE });
    await openFile('recipe.yaml');
    disk.delete('recipe.yaml');
    expect([await save(), disk.size]).toEqual([true, 1]);
    expect((await rejection(readWorldFile('recipe.yaml'))).code).toBe('FILE_NOT_FOUND');
  });

  test.each([
    ['mine', 2, 'world-outside.yaml', 5],
    ['theirs', 5, 'world-studio.yaml', 2],
  ])(
    'that meets unsaved work overwrites neither side, and keeping %s saves the other',
    async (side, kept, copy, other) => {
      for (const isClosedMeanwhile of [false, true]) {
        const { disk, stored, drafts } = await startDocument(WORLD);
        applyChanges('Reroll', [seedTo(2), { op: 'write', file: 'side.yaml', content: 'a: 1' }]);
        if (isClosedMeanwhile) await closeDocument();
        disk.set('world.yaml', withSeed(5));
        await openDocument('world.yaml');
        expect([await save(), stored(), now().text, disk.size]).toEqual([false, withSeed(5), withSeed(2), 1]);
        await closeDocument();
        await openDocument('world.yaml');
        expect([...now().conflicts.keys()]).toEqual(['world.yaml']);
        await settleConflict('world.yaml', side);
        expect([await save(), stored(), now().text, stored(copy), drafts.size]).toEqual([
          true,
          withSeed(kept),
          withSeed(kept),
          withSeed(other),
          0,
        ]);
      }
    },
  );

  test('can be merged with unsaved work, unless both touch one value or a comment would be lost', async () => {
    const { disk, stored } = await startDocument(WORLD);
    const theirs = WORLD.replace('height: 3 } # level', 'height: 4 } # raised');
    applyChanges('Reroll', seedTo(2));
    for (const [outside, merged] of [
      [withSeed(5), undefined],
      [theirs, withSeed(2, theirs)],
    ]) {
      disk.set('world.yaml', outside);
      await findOutsideChanges();
      expect(mergeOf('world.yaml')).toBe(merged);
    }
    setText(`${now().text}# typed here\n`);
    expect(mergeOf('world.yaml')).toBe(undefined);
    undo();
    mergeConflict('world.yaml');
    expect([await save(), stored()]).toEqual([true, withSeed(2, theirs)]);
  });

  test('is merged after the tab was closed too, with the comments of a renamed node', async () => {
    const { disk } = await startDocument(WORLD);
    applyChanges('Rename', { op: 'rename', path: ['nodes', 'ground'], to: 'floor' });
    await closeDocument();
    disk.set('world.yaml', withSeed(5));
    await openDocument('world.yaml');
    expect(mergeOf('world.yaml')).toBe(withSeed(5).replace('ground', 'floor'));
  });

  test('to a file that the studio meant to make is a conflict too', async () => {
    const { stored } = await startDocument(WORLD, { 'recipe.yaml': RECIPE });
    applyChanges('New recipe', { op: 'write', file: 'recipe.yaml', content: 'a: 1' });
    expect([await save(), stored('recipe.yaml'), [...now().conflicts.keys()]]).toEqual([
      false,
      RECIPE,
      ['recipe.yaml'],
    ]);
  });

  test('is no conflict once the work in the studio has been undone', async () => {
    const { disk } = await startDocument(WORLD);
    applyChanges('Reroll', seedTo(2));
    disk.set('world.yaml', withSeed(5));
    await findOutsideChanges();
    undo();
    expect([await save(), now().text, now().conflicts.size]).toEqual([true, withSeed(5), 0]);
  });
});

test('unsaved work comes back with its side files, and reverting drops it', async () => {
  const { drafts, stored } = await startDocument(WORLD, { 'recipe.yaml': RECIPE });
  await openFile('recipe.yaml');
  const bytes = Uint8Array.of(0, 200, 255);
  applyChanges('Work', [
    seedTo(2),
    { op: 'append', file: 'recipe.yaml', path: ['building_slots'], value: 1 },
    { op: 'write', file: 'dug.blockedits', content: bytes },
  ]);
  await closeDocument();
  await openDocument('world.yaml');
  expect([now().text, fileOf('recipe.yaml').text, fileOf('dug.blockedits').bytes, stored()]).toEqual([
    withSeed(2),
    RECIPE.replace('[]', '[1]'),
    bytes,
    WORLD,
  ]);
  revert();
  await draftsWritten();
  expect([now().text, fileOf('recipe.yaml').text, now().dirty, drafts.size]).toEqual([WORLD, RECIPE, false, 0]);
  undo();
  expect([now().data.seed, fileOf('dug.blockedits').bytes]).toEqual([2, bytes]);
});

test('unsaved work comes back although one of its files can no longer be read', async () => {
  await startDocument(WORLD, { '../recipe.yaml': RECIPE });
  await openFile('../recipe.yaml');
  applyChanges('Work', [seedTo(2), { op: 'write', file: '../recipe.yaml', content: 'a: 1' }]);
  await closeDocument();
  const { workspace } = useWorkspace.getState();
  const { read } = workspace;
  workspace.read = (path) => (path === 'world.yaml' ? read(path) : Promise.reject(new Error('Out of reach.')));
  await openDocument('world.yaml');
  await findOutsideChanges();
  expect([now().text, fileOf('../recipe.yaml').text]).toEqual([withSeed(2), 'a: 1']);
});
