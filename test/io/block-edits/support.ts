/** Edits from a list of `[x, y, z, name]`. */
export function editsOf(blocks) {
  const names = [...new Set(blocks.map((block) => block[3]))];
  const pages = new Map();
  for (const block of blocks) {
    const at = block.slice(0, 3).map((value) => Math.floor(value / 16));
    if (!pages.has(at.join())) pages.set(at.join(), { at, cells: new Uint16Array(4096) });
    const [x, y, z] = at.map((index, axis) => block[axis] - 16 * index);
    pages.get(at.join()).cells[x + 16 * y + 256 * z] = names.indexOf(block[3]) + 1;
  }
  return { names, pages: [...pages.values()] };
}

/** Each edit as `x,y,z,name`, sorted. */
export function listEdits({ names, pages }) {
  const found = [];
  for (const { at, cells } of pages) {
    for (const [cell, code] of cells.entries()) {
      if (code)
        found.push(
          [16 * at[0] + (cell & 15), 16 * at[1] + ((cell >> 4) & 15), 16 * at[2] + (cell >> 8), names[code - 1]].join(),
        );
    }
  }
  return found.sort();
}
