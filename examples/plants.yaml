# The twelve built-in assets in two rows, and a tree of a species of its own. To stand before them:
#   worldloom render plants.yaml -o plants.png --camera=0,42 --look-at=0,5,0 --fov 48
version: 1
seed: 3
bounds: [-45, -25, 45, 45]
nodes:
  ground: { type: terrain, height: 0 }

  oak-at: { type: points, at: [[-24, 0]] }
  oaks: { type: place, land: ground, points: oak-at, assets: [{ asset: oak, scale: 1 }], role: plant }
  pine-at: { type: points, at: [[-14.5, 0]] }
  pines: { type: place, land: oaks, points: pine-at, assets: [{ asset: pine, scale: 1 }], role: plant }
  birch-at: { type: points, at: [[-7.5, 0]] }
  birches: { type: place, land: pines, points: birch-at, assets: [{ asset: birch, scale: 1 }], role: plant }
  willow-at: { type: points, at: [[1.5, 0]] }
  willows: { type: place, land: birches, points: willow-at, assets: [{ asset: willow, scale: 1 }], role: plant }
  palm-at: { type: points, at: [[11.5, 0]] }
  palms: { type: place, land: willows, points: palm-at, assets: [{ asset: palm, scale: 1 }], role: plant }
  dead-tree-at: { type: points, at: [[19, 0]] }
  snags: { type: place, land: palms, points: dead-tree-at, assets: [{ asset: dead-tree, scale: 1 }], role: plant }

  bush-at: { type: points, at: [[-4.6, 32]] }
  bushes: { type: place, land: snags, points: bush-at, assets: [{ asset: bush, scale: 1 }], role: plant }
  fern-at: { type: points, at: [[-2.4, 34], [-1.7, 33.4], [-2.8, 33]] }
  ferns: { type: place, land: bushes, points: fern-at, assets: [{ asset: fern, scale: 1 }], role: plant }
  grass-at: { type: points, at: [[-0.6, 35], [-0.1, 35.2], [0.3, 34.8], [-0.3, 34.4], [0.4, 34.2]] }
  tufts: { type: place, land: ferns, points: grass-at, assets: [{ asset: grass, scale: 1 }], role: plant }
  flowers-at: { type: points, at: [[1.2, 35.1], [1.7, 35.2], [1.5, 34.6], [2.1, 34.7], [1.1, 34.3]] }
  blooms: { type: place, land: tufts, points: flowers-at, assets: [{ asset: flowers, scale: 1 }], role: plant }
  rock-at: { type: points, at: [[3.2, 34.5]] }
  rocks: { type: place, land: blooms, points: rock-at, assets: [{ asset: rock, scale: 1 }] }
  boulder-at: { type: points, at: [[5.8, 27]] }
  boulders: { type: place, land: rocks, points: boulder-at, assets: [{ asset: boulder, scale: 1 }] }

  # A tree starts from a preset, and changes what differs.
  cherry: { type: tree, height: 6, crownWidth: 7.5, gnarl: 0.8, leafColor: "#f4b4c4", barkColor: "#5a4440" }
  cherry-at: { type: points, at: [[27, 0]] }
  cherries: { type: place, land: boulders, points: cherry-at, assets: [{ asset: cherry, scale: 1 }], role: plant }
