export { road } from './road.js';
export { roadNetwork } from './road-network.js';
