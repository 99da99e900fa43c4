# Paved roads from place to place without end, over hills and across lakes.
version: 1
seed: 2
nodes:
  lowland: { type: noise, wavelength: 760, octaves: 6, persistence: 0.42, amplitude: 38, warp: { amplitude: 90 } }
  ground: { type: terrain, height: lowland, cellSize: 2, seaLevel: -9 }

  places: { type: sites, land: ground, spacing: 300, minHeight: -7 }
  roads:
    type: road-network
    land: ground
    sites: places
    width: 7
    maxGrade: 0.1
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
    minHeight: -7.5
    maxHeight: 8
    maxSlope: 30
    assets: [oak]
  pines:
    type: scatter
    land: oaks
    spacing: 8
    density: wooded
    minHeight: 5
    maxSlope: 34
    assets: [pine]
