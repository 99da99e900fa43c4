export { difference, intersection, join, union } from './booleans.js';
export {
  array,
  boxUvs,
  collider,
  displace,
  hull,
  mirror,
  normals,
  paint,
  simplify,
  smooth,
  subdivide,
  tangents,
  transform,
  weld,
} from './operations.js';
export { box, capsule, cone, cylinder, extrude, revolve, sphere, stairs, torus } from './primitives.js';
export { boulder, rock } from './rocks.js';
