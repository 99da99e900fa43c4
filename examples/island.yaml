# A craggy, wooded island with beaches, in a shallow sea.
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
  ground: { type: terrain, height: height, cellSize: 2, seaLevel: 0 }

  patches: { type: noise, wavelength: 150, octaves: 3, amplitude: 1 }
  wooded: { type: remap, input: patches, from: [-0.15, 0.15], to: [0.02, 1], smooth: true }
  oaks:
    type: scatter
    land: ground
    spacing: 8
    density: wooded
    minHeight: 2
    maxHeight: 22
    maxSlope: 30
    assets: [oak]
  pines:
    type: scatter
    land: oaks
    spacing: 6
    density: wooded
    minHeight: 18
    maxHeight: 70
    maxSlope: 34
    assets: [pine]
