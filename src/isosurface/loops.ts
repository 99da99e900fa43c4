// The one rule from which every case is derived: on each face of a cell, every run of solid corners is cut off by a
// segment of its own. Two cells see the same corners on the face that they share, so they draw the same segments there
// in opposite directions, and the surface has no holes whatever the case.

/** The two corners of an edge of a cell, the lower number first. */
export type Edge = readonly [number, number];

/**
 * The closed loops in which a surface meets a cell's faces. They run anticlockwise seen from the air.
 *
 * @param faces The corners of each, anticlockwise seen from outside the cell.
 * @param solid A bit for each corner.
 */
export function loopsOf(faces: readonly (readonly number[])[], solid: number): Edge[][] {
  const isSolid = (corner: number): boolean => ((solid >> corner) & 1) === 1;
  const name = (a: number, b: number): number => 16 * Math.min(a, b) + Math.max(a, b);
  const next = new Map<number, number>();
  for (const face of faces) {
    const corner = (index: number): number => face[index % face.length];
    for (let before = 0; before < face.length; before++) {
      if (isSolid(corner(before)) || !isSolid(corner(before + 1))) continue;
      let last = before + 1;
      while (isSolid(corner(last + 1))) last++;
      next.set(name(corner(before), corner(before + 1)), name(corner(last), corner(last + 1)));
    }
  }
  const loops: Edge[][] = [];
  for (const first of next.keys()) {
    const loop: Edge[] = [];
    for (let edge = first, after = next.get(edge); after !== undefined; edge = after, after = next.get(edge)) {
      loop.push([edge >> 4, edge & 15]);
      next.delete(edge);
    }
    loops.push(loop);
  }
  return loops;
}

/** The triangles of a loop whose costs sum to the least, as triples of places in it. */
export function fillLoop(corners: number, cost: (a: number, b: number, c: number) => number): number[] {
  // For each stretch of the loop, shortest first: the cost of filling it, and the tip of the triangle on its chord.
  const least = new Float64Array(corners * corners);
  const tips = new Uint8Array(corners * corners);
  for (let length = 2; length < corners; length++) {
    for (let from = 0, to = length; to < corners; from++, to++) {
      for (let tip = from + 1; tip < to; tip++) {
        const total = least[from * corners + tip] + least[tip * corners + to] + cost(from, tip, to);
        if (tip > from + 1 && total >= least[from * corners + to]) continue;
        least[from * corners + to] = total;
        tips[from * corners + to] = tip;
      }
    }
  }
  const fill = (from: number, to: number): number[] => {
    const tip = tips[from * corners + to];
    return to - from < 2 ? [] : [from, tip, to, ...fill(from, tip), ...fill(tip, to)];
  };
  return fill(0, corners - 1);
}
