/** What shows that a message was not written for this fault. */
const LEAKS =
  /\bundefined\b|\[object \w+\]|\b(Type|Range|Reference)Error\b|Cannot read prop|is not a function|native code/;
const LONGEST_MESSAGE = 2000;

function faultOfRefusal({ message, seconds, bytes }, promise) {
  if (LEAKS.test(message) || message.length < 15 || message.length > LONGEST_MESSAGE)
    return `an unclear message: ${message.slice(0, 400)}`;
  if (seconds > promise.seconds) return `a refusal after ${seconds.toFixed(1)} s: ${message}`;
  return bytes > promise.bytes ? `a refusal after ${bytes} bytes: ${message}` : undefined;
}

/**
 * What is wrong with an outcome, if anything. `promise` is the most that a refusal may cost. `whole` is the outcome of
 * the undamaged input, and is given if the format lets a reader know of this damage.
 */
export function faultOf(outcome, promise, whole?) {
  const { end, message, digest, warnings } = outcome;
  if (end !== 'read' && end !== 'refused') return `${end}: ${message}`;
  if (whole && digest && digest !== whole.digest && warnings <= whole.warnings)
    return 'silent: it gave another result, and no warning';
  return end === 'refused' ? faultOfRefusal(outcome, promise) : undefined;
}

export function expectNone(faults) {
  if (faults.length > 0) throw new Error(`${faults.length} faults, of which the first is ${faults[0]}`);
}
