export { rivers } from './rivers.js';
