export { type CheckOptions, type CheckResult, checkWorld } from './check-world.js';
export type { Fault, FaultCode } from './faults.js';
