// The settlements' built-in models, as recipes.

export { type KitRecipeDataOptions, kitRecipeData } from './recipe-data.js';
export { kitRecipe } from './recipes.js';
