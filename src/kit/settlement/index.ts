export { kitRecipe } from './recipes.js';
