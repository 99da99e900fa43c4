version: 1
assets:
  barrel: { bounds: { min: [-0.5, 0, -0.5], max: [0.5, 1.25, 0.5] }, collider: box, enginePath: /Game/Kit/Barrel }
