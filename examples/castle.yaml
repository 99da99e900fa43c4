# A castle on a knoll above a mere, laid brick by brick. The road gets its arch by crossing the curtain wall.
version: 1
seed: 5
bounds: [-260, -300, 260, 160]
nodes:
  # A knoll with a level top, a mere before it, and hills behind.
  swell: { type: noise, wavelength: 90, octaves: 4, amplitude: 3 }
  south: { type: coordinate, axis: z }
  backdrop: { type: remap, input: south, from: [-300, -40], to: [1, 0], smooth: true }
  peaks: { type: noise, fractal: ridged, wavelength: 330, octaves: 4, amplitude: 26 }
  massif: { type: add, inputs: [peaks, 62] }
  hills: { type: multiply, inputs: [massif, backdrop] }
  country: { type: add, inputs: [swell, hills, 3.5] }
  mere:
    { type: path, through: [[-150, 10], [-80, 50], [-30, 54], [8, 52], [60, 60], [130, 30]], width: 22, falloff: 14 }
  sunk: { type: blend, from: country, to: -2.5, amount: mere }
  knoll: { type: circle, center: [0, -6], radius: 28, falloff: 26 }
  shaped: { type: blend, from: sunk, to: 3.6, amount: knoll }
  ground: { type: terrain, height: shaped, cellSize: 1, seaLevel: 0 }
  way: { type: spline, through: [[70, 160], [30, 112], [10, 78], [4, 42], [3, 26], [2, 8]] }
  lane: { type: road, land: ground, path: way, width: 3.4 }

  curtain:
    type: wall
    land: lane
    through: [[-5, 27], [11, 27], [29, 13], [30, -16], [8, -35], [-23, -26], [-31, 0], [-23, 20]]
    closed: true
    height: 7
    thickness: 1.9
    crown: battlements
    trimColor: chalk
    ivy: 0.5
    openings:
      - { at: [-14, 25], sill: 2.6, width: 0.3, height: 1.5 }
      - { at: [21, 22], sill: 2.6, width: 0.3, height: 1.5 }
  gate:
    {
      type: tower,
      land: curtain,
      centers: [[-3, 28], [9, 28]],
      radius: 3,
      storeys: 4,
      roof: battlements,
      door: false,
      ivy: 0.5,
    }
  towers:
    type: tower
    land: gate
    centers: [[29, 13], { at: [30, -16], storeys: 5 }, [8, -35], [-23, -26], { at: [-31, 0], storeys: 5 }, [-23, 20]]
    radius: 3.6
    storeys: 4
    ivy: 0.6
    roofColor: slate
    door: false

  keep:
    type: tower
    land: towers
    center: [-2, -12]
    size: [15, 13]
    storeys: 4
    storeyHeight: 6
    thickness: 0.8
    color: chalk
    trimColor: sandstone
    roof: hip
    roofPitch: 56
    roofColor: slate
    chimneys: 2
    openings:
      - { at: [-2.8, 6.5], sill: 18.7, width: 1.3, height: 3.3, shape: pointed }
      - { at: [0, 6.5], sill: 18.7, width: 1.3, height: 3.3, shape: pointed }
      - { at: [2.8, 6.5], sill: 18.7, width: 1.3, height: 3.3, shape: pointed }
      - { at: [0, 6.5], sill: 13.3, width: 3.2, shape: round }
  turrets:
    type: tower
    land: keep
    centers: [{ at: [-9.5, -5.5], storeys: 10 }, { at: [5.5, -5.5], storeys: 12 }, [-9.5, -18.5], [5.5, -18.5]]
    radius: 2.4
    storeys: 9
    roofPitch: 70
    color: chalk
    trimColor: sandstone
    roofColor: slate
    door: false
  hall:
    type: house
    land: turrets
    center: [17, 0]
    outline: [[-10, -12], [5, -12], [5, 11], [-3, 11], [-3, -4], [-10, -4]]
    storeys: 4
    storeyHeight: 3.3
    color: sandstone
    roofPitch: 52
    chimneys: 3
  chapel:
    type: house
    land: hall
    center: [-16, 6]
    yaw: -105
    size: [13, 7]
    storeyHeight: 10.5
    color: sandstone
    roofPitch: 55
    chimneys: 0
    windows: false
    openings:
      - { at: [6.5, 0], width: 1.8, height: 3, shape: pointed }
      - { at: [6.5, 0], sill: 7, width: 1.4, height: 3.2, shape: pointed }
      - { at: [-3.5, -3.5], sill: 4, width: 1.2, height: 5.5, shape: pointed }
      - { at: [0, -3.5], sill: 4, width: 1.2, height: 5.5, shape: pointed }
      - { at: [3.5, -3.5], sill: 4, width: 1.2, height: 5.5, shape: pointed }

  cottages:
    type: house
    land: chapel
    centers: [{ at: [25, 30], yaw: -85, storeys: 2 }, { at: [38, 27], yaw: 10 }, { at: [26, 88], yaw: -60 }]
    size: [7.5, 5.2]
    storeyHeight: 2.7
    color: sandstone
    roofPitch: 50
    ivy: 0.6
  garden:
    {
      type: wall,
      land: cottages,
      through: [[13, 33], [20, 35.8], [29, 35.8], [34, 33]],
      height: 1,
      thickness: 0.5,
      color: granite,
      brickSize: [0.45, 0.2],
    }

  wooded: { type: noise, wavelength: 110, octaves: 2, amplitude: 1 }
  groves: { type: remap, input: wooded, from: [-0.25, 0.15], to: [0.04, 1] }
  pines:
    {
      type: scatter,
      land: garden,
      spacing: 7,
      density: backdrop,
      assets: [pine],
      exclude: [{ center: [0, -6], radius: 60 }],
    }
  oaks:
    type: scatter
    land: pines
    spacing: 9
    density: groves
    assets: [{ asset: oak, weight: 3 }, birch]
    exclude: [{ center: [0, -2], radius: 33 }, { center: [-8, 54], radius: 34 }]
  clumps: { type: noise, wavelength: 14, octaves: 1, amplitude: 1 }
  near: { type: circle, center: [0, 10], radius: 50, falloff: 30 }
  banks: { type: multiply, inputs: [clumps, near, 2] }
  shrubs:
    {
      type: scatter,
      land: oaks,
      spacing: 2,
      density: banks,
      assets: [bush],
      exclude: [{ center: [0, -4], radius: 28 }],
    }
