version: 1
params:
  land: { type: node, default: flat }
  corner: { default: [0, 0] }
ports: { posts: post.points }
nodes:
  flat: { type: terrain }
  spot: { type: points, at: [$corner] }
  post: { type: place, land: $land, points: spot, role: marker, tags: [corner] }
