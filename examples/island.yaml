# A craggy, wooded island with streams and beaches, in a shallow sea.
version: 1
seed: 3
bounds: [-400, -400, 400, 400]
nodes:
  # Distance from the middle, pushed in and out by noise, gives a coast of bays and headlands.
  disc: { type: circle, radius: 275 }
  bays: { type: noise, wavelength: 330, octaves: 4, persistence: 0.45, amplitude: 130 }
  offshore: { type: add, inputs: [disc.distance, bays] }
  shelf: { type: curve, input: offshore, points: [[-220, 42], [-90, 14], [-25, 2], [0, 0], [45, -2.5], [130, -18]] }

  # Ridges rise only inland.
  inland: { type: remap, input: offshore, from: [-10, -240], to: [0, 1], smooth: true }
  ridges:
    type: noise
    fractal: ridged
    wavelength: 460
    octaves: 5
    persistence: 0.42
    amplitude: 38
    warp: { amplitude: 45 }
  lifted: { type: add, inputs: [ridges, 20] }
  crags: { type: multiply, inputs: [lifted, inland] }
  raw: { type: add, inputs: [shelf, crags] }
  height: { type: curve, input: raw, points: [[-20, -20], [0, 0], [55, 55], [110, 80]] } # Blunts the summits.
  worn: { type: erode, height: height, featureSize: 90, baseLevel: 0 }
  ground: { type: terrain, height: worn, cellSize: 2, seaLevel: 0 }
  streams: { type: rivers, land: ground, catchment: 0.012 }
  zones: { type: biomes, land: streams, temperature: 18, hollows: 0.35 }

  palms: { type: scatter, land: zones, spacing: 9, density: 0.6, minHeight: 0.8, maxHeight: 3, assets: [palm] }
  oaks:
    type: scatter
    land: palms
    spacing: 8
    cover: { forest: 1, marsh: 0.3, meadow: 0.04 }
    minHeight: 4
    maxHeight: 26
    assets: [oak]
  pines: { type: scatter, land: oaks, spacing: 6, cover: { forest: 1, meadow: 0.15 }, minHeight: 22, assets: [pine] }
  stones: { type: scatter, land: pines, spacing: 22, role: prop, cover: { sand: 0.25, heath: 0.5 }, assets: [boulder] }
