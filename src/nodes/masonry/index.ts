export { house, tower } from './house.js';
export { wall } from './wall.js';
