version: 1
seed: amber
bounds: [-32, -32, $east, 32]
params:
  east: 32
  level: { default: 5, type: number, min: 0, max: 50, unit: m, help: Of the ground. }
  rank: { default: { $integer: [1, 1000] } }
  mood: { default: calm, choices: [calm, wild] }
  marks: { type: list, of: string, default: [one, two] }
  spare: { type: color, required: false }
assets:
  - props.assets.yaml
  - crate: { bounds: [1, 2, 3], tags: [wooden], sockets: { lid: [0, 2, 0] } }
ports: { corners: spots }
nodes:
  ground: { type: terrain, height: $level, cellSize: 4 }
  spots: { type: points, at: [[0.5, 0.5], { at: [10.5, 0.5], yaw: 90 }, [20.5, 0.5]] }
  stores:
    type: place
    salt: crates
    land: ground
    points: spots
    assets: [crate]
    tags: $marks
    attributes: { rank: $rank, mood: $mood, price: $$gold, weight: { $random: [2, 3] }, wood: { $choice: [ash, elm, yew] } }
  yard: { type: document, file: yard.yaml, land: stores, corner: { from: spots, nth: 2, offset: [0, 10] } }
edits:
  - { delete: "crates/20,0/0" }
  - { file: author.edits.yaml }
require:
  - { name: enough crates, count: { node: stores, role: prop }, min: 2, max: 2 }
  - { reach: [[20, 20]], from: [-20, -20], by: foot, within: 2, maxSlope: 30 }
  - { count: { tag: dragon } }
output: yard
