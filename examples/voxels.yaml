# An endless world of blocks: shores, woods and snowy ranges, with caves under them and cottages among them.
version: 1
seed: 2
nodes:
  lowland: { type: noise, wavelength: 420, octaves: 5, persistence: 0.42, amplitude: 26, warp: { amplitude: 50 } }

  # Ranges of ridges rise from some of the lowland.
  regions: { type: noise, wavelength: 1500, octaves: 2, amplitude: 1 }
  upland: { type: remap, input: regions, from: [0, 0.7], to: [0, 1], smooth: true }
  ridges: { type: noise, fractal: ridged, wavelength: 560, octaves: 5, persistence: 0.4, amplitude: 72 }
  lifted: { type: add, inputs: [ridges, 82] }
  ranges: { type: multiply, inputs: [lifted, upland] }
  height: { type: add, inputs: [lowland, ranges] }

  world:
    type: voxels
    height: height
    seaLevel: -4
    stamps:
      - spacing: 48
        on: [grass]
        maxHeight: 25
        patches: { size: 260, share: 0.3 }
        foundation: masonry
        # A cottage. Each box is filled over those before it.
        boxes:
          - { block: masonry, from: [1, 0, 1], to: [9, 0, 7] }
          - { block: log, from: [1, 1, 1], to: [9, 4, 7] }
          - { block: plaster, from: [2, 1, 1], to: [8, 3, 7] }
          - { block: plaster, from: [1, 1, 2], to: [9, 3, 6] }
          - { block: tiles, from: [0, 4, 0], to: [10, 4, 0] }
          - { block: tiles, from: [0, 4, 8], to: [10, 4, 8] }
          - { block: tiles, from: [0, 5, 1], to: [10, 5, 7] }
          - { block: tiles, from: [0, 6, 2], to: [10, 6, 6] }
          - { block: tiles, from: [0, 7, 3], to: [10, 7, 5] }
          - { block: tiles, from: [0, 8, 4], to: [10, 8, 4] }
          - { block: air, from: [0, 5, 2], to: [10, 5, 6] }
          - { block: air, from: [0, 6, 3], to: [10, 6, 5] }
          - { block: plaster, from: [1, 5, 2], to: [9, 5, 6] }
          - { block: plaster, from: [1, 6, 3], to: [9, 6, 5] }
          - { block: masonry, from: [7, 5, 3], to: [7, 9, 3] }
          - { block: glass, from: [3, 2, 1], to: [3, 2, 7] }
          - { block: glass, from: [7, 2, 1], to: [7, 2, 7] }
          - { block: glass, from: [1, 2, 4], to: [9, 2, 4] }
          - { block: air, from: [2, 1, 2], to: [8, 3, 6] }
          - { block: air, from: [5, 1, 7], to: [5, 2, 7] }
          - { block: lamp, from: [5, 3, 7] }
