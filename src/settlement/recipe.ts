// Recipes are values, since files give them to nodes.
export type * from '../values/recipe.js';
