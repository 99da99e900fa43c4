# A mountain valley: eroded ridges, a river and its streams, a road, and woods that end at the tree line.
version: 1
seed: 4
bounds: [-800, -800, 800, 800]
nodes:
  # A winding trough from north to south, with mountains that rise away from it.
  axis: { type: path, through: [[-150, -1000], [60, -400], [-80, 150], [120, 1000]] }
  bends: { type: noise, wavelength: 700, octaves: 2, amplitude: 110 }
  away: { type: add, inputs: [axis.distance, bends] }
  flanks: { type: remap, input: away, from: [0, 860], to: [0, 1], smooth: true }
  peaks: { type: noise, fractal: ridged, wavelength: 1000, octaves: 5, persistence: 0.42, amplitude: 85 }
  massif: { type: add, inputs: [peaks, 205] }
  mountains: { type: multiply, inputs: [massif, flanks] }
  south: { type: coordinate, axis: z }
  fall: { type: remap, input: south, from: [-800, 800], to: [45, 0] }
  knolls: { type: noise, wavelength: 260, octaves: 4, amplitude: 9 }
  raw: { type: add, inputs: [mountains, fall, knolls] }

  worn: { type: erode, height: raw, featureSize: 170 }
  ground: { type: terrain, height: worn, cellSize: 2.5 }
  streams: { type: rivers, land: ground, width: 4 }
  lane: { type: road, land: streams, through: [[260, 780], [-170, 260], [120, -280], [-420, -700]], width: 5 }
  zones: { type: biomes, land: lane, temperature: 14, lapse: 82 }

  # Broadleaves take the mild floor. Pines climb the slopes, as far as the tree line.
  mild: { type: remap, input: zones.temperature, from: [8.5, 11] }
  cool: { type: curve, input: zones.temperature, points: [[1, 0], [4, 1], [9, 1], [11.5, 0]] }
  willows: { type: scatter, land: zones, spacing: 22, cover: { marsh: 0.5 }, assets: [willow] }
  oaks:
    type: scatter
    land: willows
    spacing: 9
    density: mild
    cover: { forest: 1, meadow: 0.02 }
    assets: [{ asset: oak, weight: 4 }, birch]
  pines:
    type: scatter
    land: oaks
    spacing: 7
    maxSlope: 44
    density: cool
    cover: { forest: 1, meadow: 0.5, earth: 0.8, rock: 0.35 }
    assets: [pine]
  stones:
    type: scatter
    land: pines
    spacing: 26
    role: prop
    cover: { tundra: 0.6, heath: 0.3, meadow: 0.06 }
    assets: [boulder]
