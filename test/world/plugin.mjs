import { threadId } from 'node:worker_threads';
import { defineNode, param, z } from 'worldloom';
import { countSamples } from 'worldloom/values';

/** Flat ground whose height comes from once-only work, and says which thread did that work. */
export const pondered = defineNode({
  type: 'pondered',
  revision: 1,
  family: 'Test',
  help: 'Takes its time.',
  output: 'field',
  params: () => ({ steps: param.number({ help: 'How long.' }), fault: z.enum(['throw', 'exit']).optional() }),
  evaluate({ steps, fault }, context) {
    const key = context.keyFor();
    const height = context.once(
      () => key([0, 0, 0, 0]),
      function* () {
        for (let step = 0; step < steps; step++) if (step % 1e6 === 0) yield step / steps;
        return threadId;
      },
    );
    return context.field((samples) => {
      if (fault === 'throw') throw new Error('out of ideas');
      if (fault === 'exit') process.exit(3);
      return new Float64Array(countSamples(samples)).fill(height());
    });
  },
});
