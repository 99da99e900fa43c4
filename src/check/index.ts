// Finding what does not fit in a world, and which requirements it does not meet.

export { type CheckOptions, type CheckResult, checkWorld } from './check-world.js';
export type { Fault, FaultCode } from './faults.js';
export { checkRequirements, type RequirementsResult, type Unmet } from './require/judge.js';
