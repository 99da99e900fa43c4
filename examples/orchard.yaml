# A terraced orchard and an avenue, made from grids, shapes and point steps.
version: 1
seed: 2
bounds: [-160, -160, 160, 160]
nodes:
  hills: { type: noise, wavelength: 420, octaves: 4, persistence: 0.4, amplitude: 14 }
  knoll: { type: circle, center: [30, -40], radius: 10, falloff: 150 }
  rise: { type: multiply, inputs: [knoll, 20] }
  slopes: { type: add, inputs: [hills, rise] }

  # Inside the plot, the hillside is cut into steps.
  plot: { type: rectangle, center: [30, -30], size: [150, 110], falloff: 25 }
  steps: { type: terrace, input: slopes, step: 2.5, riser: 0.5 }
  shaped: { type: blend, from: slopes, to: steps, amount: plot }

  lane: { type: path, through: [[-170, 110], [-70, 75], [20, 62], [100, 70], [170, 105]], width: 3, falloff: 2 }
  ground:
    type: terrain
    height: shaped
    cellSize: 1
    cover:
      - { name: grass, color: "#628c3a", patchColor: "#88a246" }
      - { name: bank, color: "#8a8348", minSlope: 26 }
      - { name: track, color: "#b49a6a", amount: lane }

  # Fruit trees in rows that are not quite straight, with a few missing.
  rows: { type: grid-points, center: [30, -30], size: [140, 99], cellSize: [7, 9] }
  loose: { type: jitter, points: rows, distance: 0.6, yaw: 180 }
  survivors: { type: filter-density, points: loose, density: 0.93 }
  apple: { type: oak, height: 5.5 }
  orchard: { type: place, land: ground, points: survivors, assets: [apple], role: plant, tags: [fruit] }

  # An avenue: points 5 to 7 m from the lane, pruned until the crowns stand apart.
  anywhere: { type: poisson-points, spacing: 2 }
  verge: { type: filter-distance, points: anywhere, to: lane, min: 5, max: 7 }
  chosen: { type: choose-assets, points: verge, assets: [pine], yaw: [0, 360] }
  spaced: { type: prune, points: chosen, gap: 1 }
  avenue: { type: place, land: orchard, points: spaced, role: plant }

  wild:
    type: scatter
    land: avenue
    spacing: 11
    density: 0.45
    assets: [oak]
    exclude: [{ around: plot, radius: 14 }, { around: lane, radius: 22 }]
