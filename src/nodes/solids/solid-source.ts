// Solids pass between nodes as models, so that anything that takes a model takes them.

import { z } from 'zod';
import type { NodeContext } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { checkTriangles } from '../../solid/body.js';
import { DEFAULT_CREASE } from '../../solid/normals.js';
import { Solid } from '../../solid/solid.js';
import { ORIGINS } from '../../solid/transform.js';
import type { Vec3 } from '../../values/box.js';
import type { AssetSource } from '../../values/land.js';
import { WorldloomError } from '../../values/problem.js';
import { scaled } from '../../values/vectors.js';
import { assetSource } from '../models/model.js';

/** A model that also hands the next node its exact surface, which a mesh would round and cut apart. */
interface SolidSource extends AssetSource {
  solids(): readonly Solid[];
}

export const MOST_METRES = 1e6;

/** Each variant of a model, where its source put it. */
export function solidsOf(source: AssetSource | SolidSource): readonly Solid[] {
  if ('solids' in source) return source.solids();
  return source.variants().map(({ levels, pivot, copyright }) => {
    const meshes = levels[0].map((mesh) => ({ ...mesh, origin: scaled(pivot, -1) }));
    return Solid.from({ meshes, copyright });
  });
}

/** Makes `count` variants, refusing after the first if together they would be too large. */
export function makeVariants(count: number, make: (index: number) => Solid): Solid[] {
  const first = make(0);
  checkTriangles(count * first.triangles, `That is for its ${count} variants together: use fewer or coarser ones.`);
  return Array.from({ length: count }, (_, index) => (index === 0 ? first : make(index)));
}

/** Runs a kernel, whose refusals name an option, so that they point at the parameter of that name. */
export function pointing<Result>(context: NodeContext, run: () => Result): Result {
  try {
    return run();
  } catch (error) {
    if (!(error instanceof WorldloomError) || error.details.node || !error.details.path) throw error;
    const parameter = /^[a-z]\w*/.exec(error.details.path);
    return context.fail(error.code, error.message, parameter ? [parameter[0]] : []);
  }
}

/** A node's solids, made when first needed. Only those of the last node in a chain become meshes. */
export function solidSource(
  context: NodeContext,
  make: () => readonly Solid[],
  scale?: AssetSource['scale'],
): SolidSource {
  const solids = (): readonly Solid[] =>
    context.cached(`solids ${source.key([0, 0, 0, 0])}`, () => pointing(context, make));
  const source: AssetSource = assetSource(context, () =>
    solids().map((solid, index, { length }) =>
      solid.toAsset({ name: length > 1 ? `${context.name}-${index + 1}` : context.name }),
    ),
  );
  return { ...source, scale, solids };
}

export function lengthParam(help: string): z.ZodNumber {
  return param.number({ help, unit: 'm', min: 1e-6, max: MOST_METRES });
}

export function vectorParam(help: string, unit?: string): z.ZodType<Vec3, Vec3> {
  const part = z.number().min(-MOST_METRES).max(MOST_METRES);
  return z.tuple([part, part, part]).meta({ description: help, ...(unit && { 'x-unit': unit }) });
}

export function creaseParam(degrees = DEFAULT_CREASE): z.ZodPrefault<z.ZodNumber> {
  const help = 'Edges sharper than this are shaded sharp: 0 shows every facet, 180 none.';
  return param.number({ help, unit: 'degrees', min: 0, max: 180 }).prefault(degrees);
}

export function originParam() {
  const description = 'Which point of the box around it is first put at the origin; corner is the least x, y and z.';
  return z.enum(ORIGINS).meta({ description });
}

export function placingParams() {
  return {
    scale: z
      .union([z.number().min(-MOST_METRES).max(MOST_METRES), vectorParam('Per axis.')])
      .prefault(1)
      .meta({ description: 'One factor, or [x, y, z].' }),
    rotate: vectorParam('After scaling: about X, then Y, then Z.', 'degrees').prefault([0, 0, 0]),
    translate: vectorParam('Where the origin goes, last of all.', 'm').prefault([0, 0, 0]),
  };
}
