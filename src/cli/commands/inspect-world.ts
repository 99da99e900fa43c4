import type { Parameter } from '../../graph/declarations.js';
import { quote } from '../../values/quote.js';
import { readParams } from '../../world/load-world.js';
import type { Outcome } from '../reporter.js';
import { lines } from './inspect-text.js';

function describeParameter(parameter: Parameter): string {
  const { type, of, min, max, unit, choices, required, help } = parameter;
  const range = [min !== undefined && `from ${min}`, max !== undefined && `to ${max}`, unit && `(${unit})`];
  const kind = choices ? `${of ? 'list of ' : ''}${choices.join(' | ')}` : of && of !== 'any' ? `list of ${of}` : type;
  const usual =
    parameter.default === undefined ? (required ? 'required' : 'optional') : `default ${quote(parameter.default)}`;
  return `${[kind, ...range].filter(Boolean).join(' ')}, ${usual}${help ? `. ${help}` : ''}`;
}

export async function describeWorld(file: string): Promise<Outcome> {
  const params = await readParams(file);
  const rows = Object.fromEntries(params.map((parameter) => [parameter.name, describeParameter(parameter)]));
  const title = `${file}: a world document with ${params.length > 0 ? 'these' : 'no'} params`;
  return { text: lines(title, rows), data: { kind: 'world', params } };
}
