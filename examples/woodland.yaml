# A mixed forest on the hills around a lake.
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

  # One noise lays out the woods: clearings where it is low, then an edge, and the oldest trees where it is high.
  patches: { type: noise, wavelength: 190, octaves: 3, amplitude: 1 }
  wooded: { type: remap, input: patches, from: [-0.15, 0.1], to: [0.02, 1], smooth: true }
  edge: { type: curve, input: patches, points: [[-0.25, 0.01], [-0.08, 0.6], [0.12, 0.08]] }
  age: { type: remap, input: patches, from: [-0.1, 0.35], to: [0.85, 1.25] }

  # Willows line the shore, oaks take the low ground and pines the high. Birches and bushes crowd the edges.
  willows: { type: scatter, land: ground, spacing: 14, minHeight: -17.2, maxHeight: -15.2, assets: [willow] }
  oaks:
    type: scatter
    land: willows
    spacing: 9
    density: wooded
    scale: age
    minHeight: -14
    maxHeight: 6
    assets: [{ asset: oak, weight: 24 }, { asset: birch, weight: 3 }, dead-tree]
  pines: { type: scatter, land: oaks, spacing: 7, density: wooded, scale: age, minHeight: 0, assets: [pine] }
  birches: { type: scatter, land: pines, spacing: 11, density: edge, minHeight: -15, maxHeight: 14, assets: [birch] }
  undergrowth: { type: scatter, land: birches, spacing: 4, density: edge, minHeight: -16.5, assets: [bush, fern] }
