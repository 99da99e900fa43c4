import { afterAll } from 'vitest';
import { openHeadless } from '../../../src/render/headless.js';
import { testWith } from '../../support/needs.js';
import { CHECKS } from './checks.js';
import { draw } from './draw.js';

let headless: Awaited<ReturnType<typeof openHeadless>> | undefined;
afterAll(() => headless?.close());

for (const [name, check] of Object.entries(CHECKS)) {
  testWith('webgpu')(name, async () => {
    headless ??= await openHeadless({ width: 1, height: 1 });
    await check((job) => draw(headless.renderer, job));
  });
}
