export * from './files.mjs';
export * from './nodes.mjs';
export * from './state.mjs';
export * from './texts.mjs';
