# Lakes, woods and mountain ranges without end, for walking through.
version: 1
seed: 2
nodes:
  lowland: { type: noise, wavelength: 900, octaves: 6, persistence: 0.42, amplitude: 45, warp: { amplitude: 110 } }

  # Ranges of ridges rise from some of the lowland.
  regions: { type: noise, wavelength: 3200, octaves: 2, amplitude: 1 }
  upland: { type: remap, input: regions, from: [-0.1, 0.7], to: [0, 1], smooth: true }
  ridges:
    type: noise
    fractal: ridged
    wavelength: 1300
    octaves: 6
    persistence: 0.43
    amplitude: 150
    warp: { amplitude: 120 }
  lifted: { type: add, inputs: [ridges, 120] }
  ranges: { type: multiply, inputs: [lifted, upland] }
  height: { type: add, inputs: [lowland, ranges] }
  ground: { type: terrain, height: height, cellSize: 2, seaLevel: -8 }

  patches: { type: noise, wavelength: 320, octaves: 3, amplitude: 1 }
  wooded: { type: remap, input: patches, from: [-0.05, 0.25], to: [0.015, 1], smooth: true }
  oaks:
    type: scatter
    land: ground
    spacing: 9
    density: wooded
    minHeight: -6.5
    maxHeight: 22
    maxSlope: 30
    assets: [oak]
  pines:
    type: scatter
    land: oaks
    spacing: 7.5
    density: wooded
    minHeight: 16
    maxHeight: 130
    maxSlope: 34
    assets: [pine]
