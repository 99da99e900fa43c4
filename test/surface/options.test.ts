import { expect, test } from 'vitest';
import { PublicApi } from '../../scripts/surface/public-api.mjs';
import { WorldloomError } from '../../src/index.js';

/** These load a renderer or a queue's client, which their own tests pay for. */
const COSTLY = /^worldloom\/(three|render|queue)/;
const EXEMPT = {
  landTiles: 'Its callers in the package give it settings that hold more.',
  runRegionCommand: 'It answers an unknown command before it looks at the options, as the plugin does.',
  WorldloomError: "They are those of the language's own Error.",
};

test('no function or class that takes options runs with one that it does not know', async () => {
  const api = new PublicApi();
  const tried = [];
  const careless = [];
  for (const { name, subpath, isExported, declaration } of api.entries.values()) {
    const node = declaration.statements[0].declaration;
    const maker = node?.body?.body?.find(({ kind }) => kind === 'constructor');
    const place = (maker?.value ?? node)?.params?.findIndex((each) => each.name === 'options') ?? -1;
    if (!isExported || place < 0 || COSTLY.test(subpath) || name in EXEMPT) continue;
    const made = (await import(subpath))[name];
    const given = [...Array(place), { misspelt: 1 }];
    // Its other arguments are missing, so it may refuse those first. It must not run on, or trip over them.
    const outcome = await Promise.resolve()
      .then(() => (maker ? new made(...given) : made(...given)))
      .then((result) => result?.next?.())
      .catch((error) => error);
    tried.push(name);
    if (!(outcome instanceof WorldloomError)) careless.push(`${name}: ${outcome}`);
  }
  expect(tried).toEqual(expect.arrayContaining(['Cache', 'jitter', 'readHeightmap']));
  expect(careless).toEqual([]);
});
