# A village on a stream, with its farm, its cemetery and the woods around. Every model is from the built-in kit.
version: 1
seed: 9
bounds: [-210, -240, 210, 150]
nodes:
  # A vale that falls gently to the south, with hills at its head.
  axis: { type: path, through: [[-90, -260], [-45, -110], [5, 0], [-20, 90], [10, 200]] }
  flanks: { type: curve, input: axis.distance, points: [[0, 0], [50, 2.5], [150, 5], [300, 30]] }
  south: { type: coordinate, axis: z }
  fall: { type: curve, input: south, points: [[-240, 34], [-120, 7], [0, 2], [150, 0]] }
  knolls: { type: noise, wavelength: 150, octaves: 3, amplitude: 1.5 }
  height: { type: add, inputs: [flanks, fall, knolls] }
  ground: { type: terrain, height: height, cellSize: 1.5 }
  stream: { type: rivers, land: ground, catchment: 0.05 }

  # A road that comes first becomes the main street. A later one comes in by a gate.
  highway: { type: road, land: stream, through: [[-205, -10], [-50, 5], [45, 5], [205, 10]], width: 4 }
  village:
    { type: village, land: highway, size: 160, houses: 27, densities: { scatter_props: 1, side_road_props: 0.5 } }
  farm: { type: farm, land: village, center: [-78, 82], size: 80, densities: { crops: 1 } }
  cemetery: { type: cemetery, land: farm, center: [72, 66], size: 40 }
  byway: { type: road, land: cemetery, through: [[-78, 82], [0, 10], [72, 66]], width: 3 }

  patches: { type: noise, wavelength: 110, octaves: 2, amplitude: 0.7 }
  clearing: { type: circle, center: [0, 50], radius: 75, falloff: 130 }
  openness: { type: add, inputs: [patches, clearing] }
  wooded: { type: remap, input: openness, from: [0.4, 0.75], to: [1, 0.03] }
  banks: { type: remap, input: stream.distance, from: [4, 10], to: [0.8, 0] }
  willows: { type: scatter, land: byway, spacing: 14, density: banks, scale: 0.7, assets: [willow] }
  woods:
    { type: scatter, land: willows, spacing: 8.5, density: wooded, assets: [{ asset: oak, weight: 5 }, birch, pine] }
