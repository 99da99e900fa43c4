# A harbour town by wave function collapse. The tiles of the built-in kit say what may stand beside and upon what.
version: 1
seed: 1
bounds: [-190, -220, 190, 110]
nodes:
  # A bay to the south, and hills behind it.
  shore: { type: circle, center: [70, 200], radius: 195 }
  rise: { type: curve, input: shore.distance, points: [[-40, -6], [0, 0], [10, 1.6], [70, 3], [130, 16], [260, 60]] }
  knolls: { type: noise, wavelength: 90, octaves: 3, amplitude: 1.5 }
  height: { type: add, inputs: [rise, knolls] }
  ground: { type: terrain, height: height, cellSize: 1.5, seaLevel: 0 }

  # Above 0 outside a ragged ring, and outside a smaller one.
  ring: { type: circle, radius: 44 }
  ragged: { type: noise, wavelength: 45, octaves: 1, amplitude: 12 }
  country: { type: add, inputs: [ring.distance, ragged] }
  fringe: { type: add, inputs: [country, 15] }

  town:
    type: wfc
    land: ground
    underwater: true # Where it reaches the sea, it stands on a quay.
    kit: town
    size: [27, 27, 8] # Columns, rows and levels.
    constraints:
      - { type: path, sockets: [lane, square, middle] } # Every street leads to every other.
      - { type: fix, tiles: meadow, where: country, levels: 0 }
      - { type: fix, tiles: air, where: fringe, levels: [3, -1] } # Tall houses keep to the centre.
      - { type: fix, tiles: fountain, at: [13, 15, 0] }
      - { type: count, tiles: great tree, min: 1 }
      - { type: count, tiles: spire, exactly: 2 }
      - { type: count, tiles: archway, min: 3, max: 8 }

  patches: { type: noise, wavelength: 90, octaves: 2 }
  wooded: { type: remap, input: patches, from: [-0.3, 0.2], to: [0.08, 1] }
  woods:
    {
      type: scatter,
      land: town,
      spacing: 8,
      density: wooded,
      minHeight: 1.5,
      assets: [{ asset: oak, weight: 4 }, birch, pine],
    }
