# Wooded hills around a lake.
version: 1
seed: 8
bounds: [-300, -300, 300, 300]
nodes:
  hills: { type: noise, wavelength: 480, octaves: 6, persistence: 0.4, amplitude: 42, warp: { amplitude: 70 } }
  basin: { type: circle, radius: 20, falloff: 260 }
  hollow: { type: multiply, inputs: [basin, -30] }
  dipped: { type: add, inputs: [hills, hollow] }
  height: { type: max, inputs: [dipped, -28] } # The lake has a level bed.
  ground: { type: terrain, height: height, cellSize: 2, seaLevel: -18 }

  # Trees gather in woods, with clearings between them.
  patches: { type: noise, wavelength: 190, octaves: 3, amplitude: 1 }
  wooded: { type: remap, input: patches, from: [-0.15, 0.15], to: [0.03, 1], smooth: true }

  # Oaks take the low ground and pines the high.
  oaks: { type: scatter, land: ground, spacing: 9, density: wooded, minHeight: -16.5, maxHeight: 6, assets: [oak] }
  pines: { type: scatter, land: oaks, spacing: 7, density: wooded, minHeight: 0, assets: [pine] }
