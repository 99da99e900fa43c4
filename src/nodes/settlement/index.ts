export { cemetery, farm, village } from './nodes.js';
