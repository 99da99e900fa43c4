# A walled town on a hill above a river, with farms, a forest and a dungeon. The tutorial builds it step by step.
version: 1
seed: 1
bounds: [-200, -220, 200, 190]
nodes:
  # Fells behind, a hill, and a vale before it for the river.
  rolling: { type: noise, wavelength: 150, octaves: 4, amplitude: 5 }
  ridge: { type: path, through: [[-200, -215], [-110, -225], [10, -280], [130, -215], [200, -160]], falloff: 110 }
  fells: { type: blend, from: rolling, to: 48, amount: ridge }
  hill: { type: circle, center: [10, -70], radius: 10, falloff: 135 }
  raised: { type: blend, from: fells, to: 30, amount: hill }
  vale: { type: path, through: [[-200, 15], [-110, 60], [0, 68], [110, 45], [200, 70]], falloff: 45 }
  height: { type: blend, from: raised, to: -5, amount: vale }
  ground: { type: terrain, height: height, cellSize: 1.5 }
  river: { type: rivers, land: ground, catchment: 0.1, inflows: [{ at: [-200, 15], width: 14 }] }

  # The wall takes the place of the town's fence, and opens a gate for each lane.
  keep: { type: tower, land: river, center: [10, -98], radius: 6, storeys: 4, storeyHeight: 6, roofColor: slate }
  town: { type: village, land: keep, center: [10, -70], size: 145, houses: 40, form: crossroads }
  rampart: { type: wall, land: town, path: town.boundary, height: 6, thickness: 1.6, crown: battlements, ivy: 0.4 }
  towers: { type: tower, land: rampart, path: rampart, ivy: 0.4 }

  # Roads that come after the town and the dungeon lead to their gates. Farms that come after a road lie along it.
  crypt: { type: dungeon, land: towers, center: [-155, -85], size: [18, 16], yaw: 30 }
  highway: { type: road, land: crypt, through: [[-197, 125], [-15, 128], [197, 135]], width: 4 }
  climb: { type: road, land: highway, through: [[-15, 128], town], width: 4, maxGrade: 0.18 }
  track: { type: road, land: climb, through: [town, crypt], width: 2.2, maxGrade: 0.25 }
  plots: { type: points, at: [[-100, 132], [85, 130]] }
  farms: { type: farm, land: track, sites: plots, size: 105 }

  banks: { type: remap, input: river.distance, from: [5, 12], to: [0.6, 0] }
  willows: { type: scatter, land: farms, spacing: 15, density: banks, scale: 0.8, assets: [willow] }
  clearing: { type: circle, center: [10, 60], radius: 80, falloff: 170 }
  wooded: { type: remap, input: clearing, from: [0.25, 0.6], to: [1, 0.04] }
  forest:
    { type: scatter, land: willows, spacing: 8, density: wooded, assets: [{ asset: oak, weight: 3 }, birch, pine] }
  thickets: { type: noise, wavelength: 25, octaves: 2, amplitude: 1.5 }
  shrubs: { type: scatter, land: forest, spacing: 3.5, density: thickets, minSlope: 14, assets: [bush] }

require:
  - { count: { role: bridge } }
  - { reach: { node: town, tag: door }, from: [-15, 128], by: road }
  - { reach: { tag: exit }, from: [-15, 128] }
