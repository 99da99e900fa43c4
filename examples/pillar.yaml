# A weathered stone pillar, carved with arches: one watertight solid.
version: 1
seed: 4
nodes:
  # Turned and stacked.
  plinth: { type: cone, radius: 1.06, topRadius: 1.02, height: 0.3, segments: 4, rotate: [0, 45, 0] }
  foot:
    type: revolve
    segments: 24
    profile: [[0.68, 0.2], [0.7, 0.36], [0.66, 0.45], [0.57, 0.48], [0.56, 0.55], [0.6, 0.6], [0.56, 0.68]]
  shaft: { type: cone, radius: 0.505, topRadius: 0.425, height: 2.1, segments: 24, translate: [0, 0.6, 0] }
  capital:
    type: revolve
    segments: 24
    profile: [[0.47, 2.61], [0.5, 2.66], [0.48, 2.71], [0.44, 2.73], [0.47, 2.85], [0.6, 3.02], [0.62, 3.1]]
  sill: { type: box, size: [1.36, 0.16, 1.36], translate: [0, 3.06, 0] }
  lantern: { type: box, size: [1.1, 1.25, 1.1], translate: [0, 3.15, 0] }
  roof:
    type: revolve
    segments: 4
    rotate: [0, 45, 0]
    profile: [[0.8, 4.3], [1.02, 4.42], [1.02, 4.52], [0.56, 4.76], [0.24, 5.08], [0.12, 5.34]]
  finial: { type: sphere, radius: 0.15, segments: 12, translate: [0, 5.27, 0] }
  block: { type: union, inputs: [plinth, foot, shaft, capital, sill, lantern, roof, finial] }

  # What is carved away: flutes round the shaft, and two arches that cross in a hollow.
  flute: { type: capsule, radius: 0.085, height: 1.66, segments: 8, rotate: [-2.1, 0, 0], translate: [0, 0.82, 0.51] }
  flutes: { type: array, input: flute, count: 12, turn: 30 }
  arch:
    type: extrude
    height: 2
    origin: center
    rotate: [-90, 0, 0]
    translate: [0, 3.76, 0]
    outline: [[0.28, 0], [0.28, 0.54], [0.19, 0.74], [0, 0.88], [-0.19, 0.74], [-0.28, 0.54], [-0.28, 0]]
  arches: { type: array, input: arch, count: 2, turn: 90 }
  carved: { type: difference, inputs: [block, flutes, arches] }

  # Weathered.
  rough: { type: displace, input: carved, amplitude: 0.026, wavelength: 0.4, edgeLength: 0.11, creaseAngle: 18 }
  pillar:
    {
      type: paint,
      input: rough,
      color: "#d2cab8",
      patchColor: "#a7a59c",
      patchSize: 0.35,
      moss: 0.45,
      mossColor: "#6f8446",
    }
