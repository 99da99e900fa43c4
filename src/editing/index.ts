// For editors: changing the text of a document, and the schemas from which to make controls.

export { branchesOf, childOf, describeSchema, type JsonSchema } from '../graph/json-schema.js';
export { describe as describeThing } from '../nodes/edits/describe.js';
export { decodeText } from '../values/text.js';
export { encodeText } from './encode-text.js';
export { isWorldFile, looksLikeWorld } from './file-kinds.js';
export { findNodeReferences, type NodeReference, type ReferenceOptions } from './node-references.js';
export { loadNodeTypes } from './node-types.js';
export { parseData } from './parse-data.js';
export { type RewriteTextOptions, rewriteText } from './rewrite-text.js';
export { isSameData } from './same-data.js';
export { parameterSchema, schemaOf } from './schemas.js';
