import { byName } from './public-api.mjs';

/** @import { Command, Option } from 'commander' */

/**
 * @param {Option} option
 * @returns {[string, string]}
 */
function lineOf({ long, flags, mandatory, argChoices, description }) {
  const notes = [
    mandatory && 'required',
    argChoices && `one of ${argChoices.join(', ')}`,
    /\(repeatable\)/.test(description) && 'repeatable',
    /\((default: [^)]*)\)/.exec(description)?.[1],
  ].filter(Boolean);
  return [long ?? flags, `  ${flags}${notes.length > 0 ? `  (${notes.join('; ')})` : ''}`];
}

/**
 * @param {Command} command
 * @param {string} [within]
 * @returns {string} It and the commands under it, each with its arguments and flags.
 */
export function recordCommands(command, within = '#') {
  const name = `${within} ${command.name()}`;
  const operands = command.registeredArguments.map((each) => (each.required ? `<${each.name()}>` : `[${each.name()}]`));
  const flags = command.options.map(lineOf).sort(byName);
  const own = [[name, ...operands].join(' '), ...flags.map(([, line]) => line)].join('\n');
  return [own, ...command.commands.map((inner) => recordCommands(inner, name))].join('\n\n');
}
