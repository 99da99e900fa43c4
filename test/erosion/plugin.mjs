import { appendFileSync } from 'node:fs';
import { defineNode, param } from 'worldloom';
import { z } from 'zod';

export const logged = defineNode({
  type: 'logged',
  revision: 1,
  family: 'Test',
  help: 'A field that notes in a file each wide lattice that it is asked for, on whichever thread.',
  output: 'field',
  params: () => ({ input: param.field({ help: 'In.' }), log: z.string(), least: z.number() }),
  evaluate: ({ input, log, least }, context) =>
    context.field((samples) => {
      if (samples.x.count >= least) appendFileSync(log, `${JSON.stringify(samples)}\n`);
      return input.sample(samples);
    }),
});
