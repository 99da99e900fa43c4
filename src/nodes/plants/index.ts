export { oak, pine } from '../models/trees.js';
