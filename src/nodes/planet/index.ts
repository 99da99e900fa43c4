export { continents, craters } from './fields.js';
