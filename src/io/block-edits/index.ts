export type { Provenance } from './provenance.js';
export { type BlockEditsReading, readBlockEdits } from './read-edits.js';
export { writeBlockEdits } from './write-edits.js';
