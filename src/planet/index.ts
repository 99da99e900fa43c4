// Planets, with their continents and craters.

export type { Chart, ChartOptions } from './chart.js';
export { type ContinentOptions, createContinents } from './continents.js';
export type { Craters } from './craters.js';
export { type CraterOptions, createCraters } from './craters.js';
export type { PlanetGround } from './patch.js';
export { type Frame, frameAt, fromLatLong, type LatLong, type Places, toLatLong } from './places.js';
export { type Place, Planet, type PlanetOptions } from './planet.js';
export { type Atmosphere, isPlanet, type PlanetVolume } from './planet-volume.js';
export type { Paint as PlanetPaint } from './tile-meshes.js';
