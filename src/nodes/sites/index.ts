export { sites } from './sites.js';
