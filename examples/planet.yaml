# A living planet the size of the Earth, with detail from its continents down to single trees.
version: 1
seed: 4
nodes:
  relief: { type: continents, radius: 6371000 }
  globe: { type: planet, radius: 6371000, height: relief, seaLevel: 0 }
  oaks:
    type: planet-scatter
    planet: globe
    spacing: 10
    cover: { forest: 1, meadow: 0.04 }
    maxHeight: 1100
    maxLatitude: 52
    assets: [oak]
  pines:
    type: planet-scatter
    planet: oaks
    spacing: 9
    cover: { forest: 0.8, meadow: 0.02, tundra: 0.02 }
    minLatitude: 25
    assets: [pine]
  stones:
    type: planet-scatter
    planet: pines
    spacing: 18
    role: prop
    tilt: 0.8
    cover: { rock: 0.6, tundra: 0.3, heath: 0.15, desert: 0.1, meadow: 0.06 }
    assets: [boulder]
  drifts: { type: noise, dimensions: 3, wavelength: 40, octaves: 2, amplitude: 1.4 }
  blooms: { type: planet-scatter, planet: stones, spacing: 1.5, density: drifts, cover: meadow, assets: [flowers] }
