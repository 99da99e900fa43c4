# A limestone bluff, cut open to show its tunnels and chambers.
version: 1
seed: 4
bounds: [-72, -56, 72, 56]
nodes:
  # A plateau with a cliff, which falls to a meadow in the south.
  south: { type: coordinate, axis: z }
  bays: { type: noise, wavelength: 90, octaves: 3, amplitude: 24 }
  edge: { type: add, inputs: [south, bays] }
  bluff: { type: curve, input: edge, points: [[-60, 31], [-12, 25], [6, 22], [14, 5], [24, 0], [60, -1]] }
  knolls: { type: noise, wavelength: 45, octaves: 2, amplitude: 1.6 }
  hills: { type: add, inputs: [bluff, knolls] }
  ground: { type: sdf-ground, height: hills }

  network:
    type: tunnels
    spacing: 36
    width: 6
    height: 5.5
    floor: 0.5
    undulation: 1
    chambers: 0.6
    chamberWidth: 32
    chamberHeight: 19
  skylight: { type: sdf-cylinder, radius: 10, topRadius: 6, height: 40, center: [-14, 21, -16] }
  hollowed: { type: sdf-difference, inputs: [ground, network, skylight], blend: 2.5 }

  # Noise that is stretched sideways wears the walls into ledges, and leaves the floors alone.
  up: { type: coordinate, axis: y }
  wear: { type: curve, input: up, points: [[0.5, 0.25], [5, 1], [20, 1], [25, 0.35]] }
  ledges:
    type: noise
    dimensions: 3
    amplitude: wear
    octaves:
      - { frequency: [0.03, 0.14, 0.03], weight: 1.1 }
      - { frequency: [0.09, 0.04, 0.09], weight: 1.1 }
      - { frequency: [0.2, 0.3, 0.2], weight: 0.25 }
  worn: { type: add, inputs: [hollowed, ledges] }
  cave: { type: volume, field: worn, cellSize: 0.7, heights: [-7, 40] }

  trees:
    type: volume-scatter
    volume: cave
    assets: [oak, pine]
    role: plant
    spacing: 9
    density: 0.7
    sky: open
    maxSlope: 25
    scale: 0.7
  stones: { type: volume-scatter, volume: trees, assets: [rock, boulder], spacing: 7, density: 0.5, tilt: 0.8 }
  crystals:
    type: volume-scatter
    volume: stones
    assets: [crystal]
    spacing: 3
    density: 0.4
    sky: covered
    minSlope: 20
    maxSlope: 100
    tilt: 0.7
  stalactites:
    type: volume-scatter
    volume: crystals
    assets: [dripstone]
    spacing: 1.8
    minSlope: 140
    minHeight: 5
  toadstools:
    type: volume-scatter
    volume: stalactites
    assets: [mushroom, dripstone]
    spacing: 3
    density: 0.4
    sky: covered
