# A castle on a knoll above a lake, laid brick by brick. The road gets its arch by crossing the curtain wall.
version: 1
seed: 5
bounds: [-260, -300, 260, 160]
nodes:
  # A knoll with a nearly level top, a hollow for the lake before it, and hills behind.
  swell: { type: noise, wavelength: 130, octaves: 4, amplitude: 5 }
  south: { type: coordinate, axis: z }
  backdrop: { type: remap, input: south, from: [-300, -50], to: [1, 0], smooth: true }
  peaks: { type: noise, fractal: ridged, wavelength: 330, octaves: 4, amplitude: 22 }
  massif: { type: add, inputs: [peaks, 42] }
  hills: { type: multiply, inputs: [massif, backdrop] }
  country: { type: add, inputs: [swell, hills, 3] }
  hollow: { type: circle, center: [-52, 66], radius: 20, falloff: 42 }
  sunk: { type: blend, from: country, to: -3, amount: hollow }
  knoll: { type: circle, center: [0, -6], radius: 22, falloff: 58 }
  shaped: { type: blend, from: sunk, to: 10, amount: knoll }
  ground: { type: terrain, height: shaped, cellSize: 1, seaLevel: 0 }

  curtain:
    type: wall
    land: ground
    through: [[-5, 27], [11, 27], [29, 13], [30, -16], [8, -35], [-23, -26], [-31, 0], [-23, 20]]
    closed: true
    height: 7.5
    thickness: 1.9
    crown: battlements
    trimColor: chalk
    openings:
      - { at: [-14, 25], sill: 2.6, width: 0.3, height: 1.5 }
      - { at: [21, 22], sill: 2.6, width: 0.3, height: 1.5 }
  gate: { type: tower, land: curtain, centers: [[-3.6, 27.5], [9.6, 27.5]], radius: 3.2, storeys: 3, roof: battlements, door: false }
  towers:
    type: tower
    land: gate
    centers: [[29, 13], { at: [30, -16], storeys: 5 }, [8, -35], [-23, -26], { at: [-31, 0], storeys: 5 }, [-23, 20]]
    radius: 3.6
    storeys: 4
    roofColor: slate
    door: false

  keep: { type: tower, land: towers, center: [-2, -12], size: [15, 13], storeys: 7, thickness: 0.8, roof: hip, roofPitch: 56, roofColor: slate, chimneys: 2 }
  turrets:
    type: tower
    land: keep
    centers: [{ at: [-9.5, -5.5], storeys: 8 }, { at: [5.5, -5.5], storeys: 10 }, [-9.5, -18.5], [5.5, -18.5]]
    radius: 2.4
    storeys: 8
    roofPitch: 68
    roofColor: slate
    door: false
  hall:
    type: house
    land: turrets
    center: [17, 0]
    outline: [[-10, -12], [5, -12], [5, 11], [-3, 11], [-3, -4], [-10, -4]]
    storeys: 3
    storeyHeight: 3.3
    color: sandstone
    roofPitch: 52
    chimneys: 3
  chapel:
    type: house
    land: hall
    center: [-17, 7]
    yaw: -70
    size: [13, 7]
    storeyHeight: 8.4
    color: rose
    roofPitch: 55
    chimneys: 0
    windows: false
    openings:
      - { at: [6.5, 0], width: 1.8, height: 3, shape: pointed }
      - { at: [6.5, 0], sill: 5.4, width: 2.2, shape: round }
      - { at: [-3.5, -3.5], sill: 2.5, width: 1.2, height: 4, shape: pointed }
      - { at: [0, -3.5], sill: 2.5, width: 1.2, height: 4, shape: pointed }
      - { at: [3.5, -3.5], sill: 2.5, width: 1.2, height: 4, shape: pointed }

  cottages:
    type: house
    land: chapel
    centers: [{ at: [24, 47], yaw: -55, storeys: 2 }, { at: [36, 58], yaw: -40 }, { at: [-7, 49], yaw: 50 }]
    size: [7.5, 5.2]
    storeyHeight: 2.7
    color: sandstone
    roofPitch: 50
  garden: { type: wall, land: cottages, through: [[-12, 53], [-6, 59], [4, 60], [11, 67]], height: 1, thickness: 0.5, color: granite, brickSize: [0.45, 0.2] }
  lane: { type: road, land: garden, through: [[70, 150], [22, 64], [4, 38], [3, 8]], width: 3.4, maxGrade: 0.2 }

  wooded: { type: noise, wavelength: 110, octaves: 2, amplitude: 1 }
  groves: { type: remap, input: wooded, from: [-0.25, 0.15], to: [0.04, 1] }
  pines: { type: scatter, land: lane, spacing: 7, density: backdrop, assets: [pine], exclude: [{ center: [0, -6], radius: 60 }] }
  oaks:
    type: scatter
    land: pines
    spacing: 9
    density: groves
    assets: [{ asset: oak, weight: 3 }, birch]
    exclude: [{ center: [0, -2], radius: 42 }, { center: [-5, 62], radius: 42 }]
  rocks: { type: scatter, land: oaks, spacing: 16, density: 0.4, role: prop, assets: [boulder], exclude: [{ center: [0, -4], radius: 36 }] }
