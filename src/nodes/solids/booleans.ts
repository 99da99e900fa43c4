import { z } from 'zod';
import { defineNode, type NodeContext, type NodeType } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { loadBooleans, type Operation } from '../../solid/manifold.js';
import type { Solid } from '../../solid/solid.js';
import type { AssetSource } from '../../values/land.js';
import { WorldloomError } from '../../values/problem.js';
import { makeVariants, solidSource, solidsOf } from './solid-source.js';

type Method = Operation | 'join';

function inputsParam(description: string, least: number) {
  return z
    .array(param.input(['asset'], 'A solid or a model.'))
    .min(least)
    .meta({ description });
}

/** As many variants as the input with the most. The others' are used in rotation. */
function combine(context: NodeContext, method: Method, inputs: readonly AssetSource[]): Solid[] {
  const operands = inputs.map(solidsOf);
  return makeVariants(Math.max(...operands.map(({ length }) => length)), (variant) => {
    const [first, ...others] = operands.map((solids) => solids[variant % solids.length]);
    try {
      const result = first[method](...others);
      if (result.triangles > 0) return result;
    } catch (error) {
      const { operand, fault } = error instanceof WorldloomError ? error.details : { operand: undefined, fault: '' };
      if (typeof operand !== 'number') throw error;
      context.fail('INVALID_VALUE', `"${inputs[operand].node}" ${fault}`, ['inputs', operand]);
    }
    const why = method === 'difference' ? `the others cover all of "${inputs[0].node}"` : 'they share no volume';
    return context.fail('INVALID_VALUE', `nothing is left: ${why}. Check their sizes and positions.`, ['inputs']);
  });
}

function combining(
  method: Method,
  help: string,
  inputs: { help: string; least: number },
): NodeType<{ inputs: ReturnType<typeof inputsParam> }, 'asset', Record<never, never>> {
  return defineNode({
    type: method,
    revision: 2,
    family: 'Solids',
    help,
    output: 'asset',
    params: () => ({ inputs: inputsParam(inputs.help, inputs.least) }),
    load: method === 'join' ? undefined : loadBooleans,
    evaluate: (params, context) => solidSource(context, () => combine(context, method, params.inputs)),
  });
}

export const union = /* @__PURE__ */ combining('union', 'One watertight solid of all that is in any input.', {
  help: 'Closed solids or models. One alone has its overlapping parts merged.',
  least: 1,
});

export const difference = /* @__PURE__ */ combining('difference', 'The first input with the others carved out of it.', {
  help: 'Closed solids or models. A cut has the colour of what made it.',
  least: 2,
});

export const intersection = /* @__PURE__ */ combining('intersection', 'What lies inside every input.', {
  help: 'Closed solids or models.',
  least: 2,
});

export const join = /* @__PURE__ */ combining('join', 'Solids and models in one mesh, with the faces inside left in.', {
  help: 'Open ones will do.',
  least: 1,
});
