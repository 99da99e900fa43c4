import { defineNode } from 'worldloom';
import { toPositions } from '../../src/values/samples.js';

/** A node of the type `shaped`, whose field is `height(x, z)`. */
export function shapedNode(height) {
  return defineNode({
    type: 'shaped',
    revision: 1,
    family: 'Test',
    help: 'The ground of a test.',
    output: 'field',
    params: () => ({}),
    evaluate: (_, context) =>
      context.field((samples) => {
        const places = toPositions(samples);
        return places.x.map((x, row) => height(x, places.z[row]));
      }),
  });
}
