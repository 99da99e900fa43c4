# Paved roads from place to place without end, over hills and around lakes.
version: 1
seed: 4
nodes:
  lowland: { type: noise, wavelength: 1100, octaves: 6, persistence: 0.42, amplitude: 62, warp: { amplitude: 120 } }
  ground: { type: terrain, height: lowland, cellSize: 2, seaLevel: -14 }

  places: { type: sites, land: ground, spacing: 420, minHeight: -11 }
  roads:
    type: road-network
    land: ground
    sites: places
    width: 7
    maxGrade: 0.09
    minRadius: 24
    maxSpan: 110
    surface: paved

  patches: { type: noise, wavelength: 340, octaves: 3, amplitude: 1 }
  wooded: { type: remap, input: patches, from: [0, 0.25], to: [0.012, 1], smooth: true }
  oaks:
    type: scatter
    land: roads
    spacing: 10
    density: wooded
    minHeight: -12.5
    maxHeight: 12
    maxSlope: 30
    assets: [oak]
  pines:
    type: scatter
    land: oaks
    spacing: 8
    density: wooded
    minHeight: 8
    maxSlope: 34
    assets: [pine]
