export { spline } from './spline.js';
