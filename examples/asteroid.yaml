# A cratered asteroid of two lobes, split by a geode. Its ground is one watertight mesh.
version: 1
seed: 2
nodes:
  body: { type: sdf-sphere, radius: [46, 38, 40] }
  head: { type: sdf-sphere, radius: [27, 24, 25], center: [44, 14, -6] }
  lobes: { type: sdf-union, inputs: [body, head], blend: 10 }
  lumps: { type: noise, dimensions: 3, wavelength: 70, octaves: 4, persistence: 0.4, amplitude: 7 }
  impacts: { type: craters, radius: 44, center: [8, 2, 0], size: 44, octaves: 4, density: 1, depthRatio: 0.24 }
  pits: { type: craters, radius: 34, center: [30, 10, -4], size: 13, octaves: 1, density: 1, depthRatio: 0.22 }
  battered: { type: subtract, inputs: [lobes, lumps, impacts, pits] }
  bubble: { type: sdf-sphere, radius: [19, 11, 16], center: [31, 0, 19], rotate: [0, 20, 25] }
  geode: { type: sdf-warp, input: bubble, amplitude: 4, wavelength: 22 }
  broken: { type: sdf-difference, inputs: [battered, geode], blend: 2 }
  asteroid: { type: volume, field: broken, center: [8, 2, 0] }

  lining: { type: remap, input: geode, from: [0.3, 1.5], to: [1, 0.004] }
  amethyst: { type: crystal, height: 4, color: "#b080ff" }
  crystals:
    type: volume-scatter
    volume: asteroid
    assets: [amethyst]
    spacing: 2.4
    density: lining
    maxSlope: 180
    tilt: 1
  stone: { type: rock, size: 1.6, moss: 0, color: "#8a8480" }
  rubble: { type: volume-scatter, volume: crystals, assets: [stone], spacing: 4, density: 0.3, maxSlope: 90, tilt: 1 }
