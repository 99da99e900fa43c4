format: worldloom-edits
version: 1
by: author
edits:
  - { add: cask, asset: barrel, at: [-8, -4], scale: 2, tags: [full], attributes: { litres: 200 } }
  - { move: "crates/0,0/0", to: [2, 3], yaw: 180, was: { role: prop, at: [0.5, 0.5] } }
