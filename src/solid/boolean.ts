import { atan2 } from '../math/trigonometry.js';
import { formatPoint } from '../mesh/check-options.js';
import type { Vec3 } from '../values/box.js';
import { formatCount } from '../values/limits.js';
import { WorldloomError } from '../values/problem.js';
import { between, cross, dot, vectorAt } from '../values/vectors.js';
import { type Body, boundsOf, joinBodies, pickCorners, type Shell, volumeOf } from './body.js';
import { type Operation, runBoolean } from './manifold.js';
import { directionOf, withNormalsReversed } from './normals.js';
import { connectedParts, openEdges } from './topology.js';
import { rewound } from './transform.js';
import { withoutSpecks } from './weld.js';

/** Why a body cannot take part in a boolean, to follow its name; undefined if it can. */
function closureFault(body: Body): string | undefined {
  const open = openEdges(body);
  if (!open) return undefined;
  const where = `such as the one from ${formatPoint(open.from)} to ${formatPoint(open.to)}`;
  const fault = `${formatCount(open.count)} of its edges border a gap or a face that is turned over, ${where}`;
  return `is not closed: ${fault}. Weld it if the gaps are cracks, take its hull, or mend the model.`;
}

/** Whether a closed surface goes round a point: seen from there, its triangles then fill the whole sphere. */
function surrounds({ positions, indices }: Shell, point: Vec3): boolean {
  let halfAngle = 0;
  for (let triangle = 0; 3 * triangle < indices.length; triangle++) {
    const [a, b, c] = vectorAt(indices, triangle).map((vertex) =>
      directionOf(between(point, vectorAt(positions, vertex))),
    );
    halfAngle += atan2(dot(a, cross(b, c)), 1 + dot(a, b) + dot(b, c) + dot(c, a));
  }
  return halfAngle > Math.PI / 2;
}

/**
 * A closed body as pieces that can be united, because arrays and models often have parts that overlap, and manifold
 * takes a mesh at its word. A cavity goes with the least part around it. A part that is inside out is turned.
 */
function piecesOf(body: Body): Body[] {
  const parts = connectedParts(body).map((corners, order) => {
    const shell = pickCorners(body, corners);
    return { order, shell, cavities: [] as Body[], volume: volumeOf(shell), ...boundsOf(shell) };
  });
  const outer = parts.filter(({ volume }) => volume > 0);
  const turned: Body[] = [];
  for (const { order, shell, volume, min, max } of parts.filter((part) => part.volume < 0)) {
    const around = outer.filter(
      (other) =>
        other.volume > -volume &&
        min.every((low, axis) => other.min[axis] <= low && max[axis] <= other.max[axis]) &&
        surrounds(other.shell, vectorAt(shell.positions, 0)),
    );
    const least = around.reduce((smallest, other) => Math.min(smallest, other.volume), Infinity);
    // Of equal copies that overlap, its own is the one that was made next to it.
    const [owner] = around
      .filter((other) => other.volume <= least * (1 + 1e-6))
      .sort((a, b) => Math.abs(a.order - order) - Math.abs(b.order - order) || a.cavities.length - b.cavities.length);
    if (owner) owner.cavities.push(shell);
    else turned.push(withNormalsReversed(rewound(shell)));
  }
  return [...outer.map(({ shell, cavities }) => joinBodies([shell, ...cavities])), ...turned];
}

export function combineBodies(operation: Operation, bodies: readonly Body[]): Body {
  for (const [operand, body] of bodies.entries()) {
    const fault = closureFault(body);
    if (fault)
      throw new WorldloomError('INVALID_VALUE', `Operand ${operand + 1} of the ${operation} ${fault}`, {
        operand,
        fault,
      });
  }
  // What is cut away lines the cut, facing the other way.
  const facing = bodies.map((body, at) => (operation === 'difference' && at > 0 ? withNormalsReversed(body) : body));
  // Joined and parted again, they all have the same channels and materials.
  const all = joinBodies(facing);
  let start = 0;
  const operands = bodies.map(({ indices }) => {
    const corners = indices.map((_, corner) => start + corner);
    start += indices.length;
    return piecesOf(pickCorners(all, corners));
  });
  return withoutSpecks(runBoolean(operation, operands, all));
}
