import { loadWorld } from 'worldloom';

export const plugins = [new URL('cube-ball.mjs', import.meta.url)];

export const ballDocument = (params = {}) => ({
  output: 'ball',
  nodes: { crate: { type: 'box' }, ball: { type: 'cube-ball', things: 'crate', ...params } },
});

export const ballWorld = (params = {}) => loadWorld(ballDocument(params), { plugins });
