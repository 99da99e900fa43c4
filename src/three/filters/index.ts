export { type FastKuwaharaOptions, fastKuwahara } from './fast-kuwahara.js';
export { type KuwaharaOptions, kuwahara } from './kuwahara.js';
export { type OutlineOptions, outline } from './outline.js';
