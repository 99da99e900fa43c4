export { along } from './along.js';
export { bend } from './bend.js';
export { spline } from './spline.js';
export { sweep } from './sweep.js';
