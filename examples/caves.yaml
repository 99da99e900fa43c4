# A limestone bluff with two storeys of caves, cut open like a model.
version: 1
seed: 4
bounds: [-64, -48, 64, 48]
nodes:
  # A plateau in the north-east, whose cliff falls to a meadow.
  plateau: { type: circle, center: [48, -32], radius: 84 }
  bays: { type: noise, wavelength: 70, octaves: 3, amplitude: 13 }
  edge: { type: add, inputs: [plateau.distance, bays] }
  bluff: { type: curve, input: edge, points: [[-70, 29], [-20, 24], [-5, 21], [2, 4], [12, 0.5], [50, -1]] }
  knolls: { type: noise, wavelength: 45, octaves: 2, amplitude: 1.4 }
  hills: { type: add, inputs: [bluff, knolls] }
  ground: { type: sdf-ground, height: hills }
  arch: { type: sdf-torus, radius: 17, tubeRadius: 3.6, center: [-36, 1, 12], rotate: [90, 20, 0] }
  crags: { type: sdf-union, inputs: [ground, arch], blend: 3 }

  upper:
    type: tunnels
    spacing: 32
    width: 6
    height: 6
    floor: 0.5
    undulation: 0.8
    chambers: 0.7
    chamberWidth: 30
    chamberHeight: 19
  lower: { type: tunnels, spacing: 28, floor: -15, undulation: 0.8, chambers: 0.7, chamberWidth: 24, chamberHeight: 13 }
  hall: { type: sdf-capsule, through: [[-14, 7, 24], [4, 9, 6], [16, 10, -8]], radius: 9 }
  ramp: { type: sdf-capsule, through: [[-58, 3, 26], [-40, -4, 34], [-18, -12, 41]], radius: 3.4 }
  skylight: { type: sdf-cylinder, radius: 15, topRadius: 8, height: 34, center: [16, 17.5, -8] }
  hollowed: { type: sdf-difference, inputs: [crags, upper, lower, hall, ramp, skylight], blend: 2 }

  # Noise that is stretched sideways wears the walls into ledges, and spares the floors and the turf.
  up: { type: coordinate, axis: y }
  wear:
    type: curve
    input: up
    points: [[-15, 0.25], [-11, 0.9], [-5, 0.8], [0, 0.25], [5, 1], [19, 1.1], [24, 0.35]]
  ledges:
    type: noise
    dimensions: 3
    amplitude: wear
    octaves:
      - { frequency: [0.025, 0.16, 0.025], weight: 1.2 }
      - { frequency: [0.085, 0.03, 0.085], weight: 1.3 }
      - { frequency: [0.2, 0.25, 0.2], weight: 0.3 }
  worn: { type: add, inputs: [hollowed, ledges] }
  cave: { type: volume, field: worn, cellSize: 0.7, heights: [-19, 40] }

  hollow: { type: circle, center: [8, 0], radius: 16, falloff: 12 }
  trees:
    type: volume-scatter
    volume: cave
    assets: [oak, pine, birch]
    role: plant
    spacing: 5
    density: 0.6
    sky: open
    maxSlope: 25
    scale: 0.8
  crystals:
    type: volume-scatter
    volume: trees
    assets: [crystal]
    spacing: 3.5
    density: 0.6
    sky: covered
    minSlope: 10
    maxSlope: 100
    tilt: 0.6
  stones: { type: volume-scatter, volume: crystals, assets: [rock, boulder], spacing: 6, density: 0.5, tilt: 0.8 }
  stalactites:
    type: volume-scatter
    volume: stones
    assets: [dripstone]
    spacing: 1.6
    scale: [0.7, 1.6]
    minSlope: 135
    minHeight: -11
  ferns:
    type: volume-scatter
    volume: stalactites
    assets: [fern]
    role: plant
    spacing: 2
    density: hollow
    maxHeight: 4
    minHeight: -3
  toadstools:
    type: volume-scatter
    volume: ferns
    assets: [mushroom, dripstone]
    spacing: 2.5
    density: 0.5
    sky: covered
