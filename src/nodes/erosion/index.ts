export { erode } from './erode.js';
