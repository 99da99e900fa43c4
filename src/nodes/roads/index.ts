export { road } from './road.js';
