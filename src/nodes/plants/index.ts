export { tree } from './tree.js';
export { birch, bush, deadTree, oak, palm, pine, willow } from './woody.js';
