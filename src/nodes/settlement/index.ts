export { village } from './nodes.js';
