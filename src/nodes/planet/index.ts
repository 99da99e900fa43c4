export { continents, craters } from './fields.js';
export { planet } from './planet.js';
export { planetScatter } from './scatter.js';
