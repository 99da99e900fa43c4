# A cratered asteroid of two lobes, with veins of crystal. Its ground is one watertight mesh.
version: 1
seed: 2
nodes:
  body: { type: sdf-sphere, radius: [52, 40, 44] }
  head: { type: sdf-sphere, radius: [30, 26, 27], center: [46, 14, 4] }
  lobes: { type: sdf-union, inputs: [body, head], blend: 14 }
  lumps: { type: noise, dimensions: 3, wavelength: 75, octaves: 5, persistence: 0.42, amplitude: 9 }
  impacts: { type: craters, radius: 48, center: [8, 2, 0], size: 40, octaves: 4, density: 0.9, depth: 0.22 }
  battered: { type: subtract, inputs: [lobes, lumps, impacts] }
  asteroid: { type: volume, field: battered, cellSize: 0.9, center: [8, 2, 0] }
  rubble: { type: volume-scatter, volume: asteroid, assets: [stone], spacing: 6, density: 0.5, tilt: 1 }
  stone: { type: rock, size: 2, moss: 0, color: "#8a8078" }
