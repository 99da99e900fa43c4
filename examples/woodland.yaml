# Wooded hills around a lake. It needs no files.
version: 1
seed: 5
bounds: [-400, -400, 400, 400]
nodes:
  hills: { type: noise, wavelength: 700, octaves: 6, persistence: 0.42, amplitude: 45, warp: { amplitude: 90 } }
  ground: { type: terrain, height: hills, cellSize: 2, seaLevel: -12 }

  # Trees gather in woods, with clearings between them.
  patches: { type: noise, wavelength: 260, octaves: 3, amplitude: 1 }
  wooded: { type: remap, input: patches, from: [-0.15, 0.15], to: [0.015, 1], smooth: true }

  # Oaks take the low ground and pines the high.
  oaks: { type: scatter, land: ground, spacing: 9, density: wooded, minHeight: -11, maxHeight: 8, assets: [oak] }
  pines: { type: scatter, land: oaks, spacing: 7, density: wooded, minHeight: 4, assets: [pine] }
