// From a grammar's text to a plant with levels of detail.

import type { Seed } from '../../math/hash.js';
import { checkLimit } from '../../values/limits.js';
import { WorldloomError } from '../../values/problem.js';
import { lazy } from '../../values/value.js';
import type { Plant } from '../plant-asset.js';
import type { SkeletonMeshOptions } from '../skeleton-mesh.js';
import { type Drawing, TURTLE_OPTIONS, type TurtleOptions } from './drawing.js';
import { drawingMesh } from './drawing-mesh.js';
import { scaledDrawing, sizeOf } from './finish-drawing.js';
import type { Grammar } from './grammar.js';
import { type ParseGrammarOptions, parseGrammar } from './parse-grammar.js';
import { DEFAULT_STEPS, rewrite } from './rewrite.js';
import { footRadiusOf, stanceOf } from './stance.js';
import { drawWord, surveyWord } from './turtle.js';

export interface PlantRecipe extends Omit<ParseGrammarOptions, 'symbols'>, Omit<TurtleOptions, 'seed'> {
  rules: string;
  steps?: number;
  /** Scales the plant to be this tall. */
  height?: number;
  sides?: number;
  /** How many levels of detail, from 1 to 3. */
  levels?: number;
  /** How many plants will be kept at once. They share the limit on what is drawn. */
  variants?: number;
}

/** For each level of detail: shares of the sides, of the plant's size and of its leaves. */
const LEVELS = [
  { sides: 1, tolerance: 0.0001, minRadius: 0, leafShare: 1 },
  { sides: 0.6, tolerance: 0.006, minRadius: 0.0006, leafShare: 0.45 },
  { sides: 0, tolerance: 0.02, minRadius: 0.002, leafShare: 0.15 },
];
export const MOST_LEVELS = LEVELS.length;
export const DEFAULT_SIDES = 7;
/** Thinning leaves below this many would change the outline. */
const FEWEST_LEAVES = 40;

function meshOptions({ skeleton, polygons }: Drawing, level: number, sides: number): SkeletonMeshOptions {
  const shares = LEVELS[level];
  const size = sizeOf(skeleton.positions, polygons.positions);
  const leaves = skeleton.leaves.nodes.length + polygons.nodes.length;
  const thickest = skeleton.radii.reduce((most, radius) => Math.max(most, radius), 0);
  return {
    sides: Math.max(3, Math.round(sides * shares.sides)),
    tolerance: Math.min(size * shares.tolerance, level === 0 ? thickest / 100 : Infinity),
    minRadius: Math.min(size * shares.minRadius, thickest / 2),
    leafShare: Math.min(1, Math.max(shares.leafShare, FEWEST_LEAVES / leaves)),
    tips: skeleton.orders.some((order) => order > 0) && leaves === 0 ? 'pointed' : 'capped',
  };
}

/** Grows plants from one recipe. A grammar that reads the constant `lod` is grown again for each level of detail. */
export class PlantGrower {
  /** Whether plants differ by seed. */
  readonly varies: boolean;
  /** Those that the grammar uses. */
  readonly names: ReadonlySet<string>;
  private readonly grammars: Grammar[];

  constructor(private readonly recipe: PlantRecipe) {
    const { rules, axiom, constants, stemSymbols = [], leafSymbols = [], levels = MOST_LEVELS } = recipe;
    const symbols = [...stemSymbols, ...leafSymbols];
    const parse = (lod: number): Grammar => parseGrammar(rules, { axiom, symbols, constants: { ...constants, lod } });
    const finest = parse(0);
    this.grammars = Array.from({ length: finest.names.has('lod') ? levels : 1 }, (_, lod) =>
      lod ? parse(lod) : finest,
    );
    this.names = finest.names;
    this.varies = finest.stochastic || Boolean(recipe.wobble);
  }

  /** The finest drawing, and the whole plant when it is asked for. A figure that is not rooted has no foot. */
  grow(seed: Seed): { drawing: Drawing; plant: () => Plant } {
    const { height, sides = DEFAULT_SIDES, levels = MOST_LEVELS } = this.recipe;
    const unscaled = this.draw(0, seed);
    const stance = stanceOf(unscaled);
    if (height !== undefined && stance.height === 0) {
      const message = 'the drawing lies flat, so it cannot be given a height. Set length instead.';
      throw new WorldloomError('INVALID_VALUE', message);
    }
    const factor = height === undefined ? 1 : height / stance.height;
    const drawing = scaledDrawing(unscaled, factor);
    const plant = lazy((): Plant => {
      const meshes = Array.from({ length: levels }, (_, level) => {
        if (level === 0 || this.grammars.length === 1) return drawingMesh(drawing, meshOptions(drawing, level, sides));
        const own = scaledDrawing(this.draw(level, seed), factor);
        return drawingMesh(own, { ...meshOptions(own, level, sides), leafShare: 1, minRadius: 0 });
      });
      const shown = meshes.filter((mesh, level) => level === 0 || mesh.indices.length > 0);
      return { levels: shown, footRadius: stance.rooted ? footRadiusOf(meshes[0]) : 0 };
    });
    return { drawing, plant };
  }

  private draw(level: number, seed: Seed): Drawing {
    const grammar = this.grammars[level];
    const { steps = grammar.settings.steps ?? DEFAULT_STEPS, variants = 1 } = this.recipe;
    const names = TURTLE_OPTIONS.split(' ');
    const given = Object.entries(this.recipe).filter(([name, value]) => names.includes(name) && value !== undefined);
    const options = { ...grammar.settings, ...Object.fromEntries(given), seed };
    const word = rewrite(grammar, { steps, seed });
    const plants = this.varies ? variants : 1;
    const { parts } = surveyWord(word, options);
    const what = `segments, leaves and corners after ${steps} steps${plants > 1 ? `, in ${plants} variants,` : ''}`;
    checkLimit('lsystemParts', plants * parts, what, `Use fewer steps${plants > 1 ? ' or variants' : ''}.`);
    const drawing = drawWord(word, options);
    const { skeleton, polygons } = drawing;
    if (level > 0 || skeleton.parents.length > 1 || skeleton.leaves.nodes.length + polygons.nodes.length > 0)
      return drawing;
    const message = `after ${steps} steps the grammar draws nothing. F and G draw stems, ~ a leaf, and { } a polygon. Name other symbols that draw in stemSymbols.`;
    throw new WorldloomError('INVALID_VALUE', message);
  }
}
