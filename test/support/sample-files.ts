// Small input files made from formulas. No import of the package or of Node, so that browser pages can use them too.

const encode = (text) => new TextEncoder().encode(text);

export function asciiGrid(columns, rows, cellSize, heightAt) {
  const lines = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => heightAt(column, row)).join(' '),
  );
  return `ncols ${columns}\nnrows ${rows}\nxllcorner 500000\nyllcorner 4000000\ncellsize ${cellSize}\n${lines.join('\n')}\n`;
}

/** A glTF file of closed boxes, each given as [minX, minY, minZ, maxX, maxY, maxZ]. */
export function boxesGltf(...boxes) {
  const faces = [
    0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6,
  ];
  const positions = Float32Array.from(
    boxes.flatMap((box) => faces.flatMap((corner) => [0, 1, 2].map((axis) => box[axis + 3 * ((corner >> axis) & 1)]))),
  );
  const base64 = btoa(String.fromCharCode(...new Uint8Array(positions.buffer)));
  return JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, type: 'VEC3', count: positions.length / 3 }],
    bufferViews: [{ buffer: 0, byteLength: positions.byteLength }],
    buffers: [{ byteLength: positions.byteLength, uri: `data:application/octet-stream;base64,${base64}` }],
  });
}

export const SAMPLE_FILES = {
  'survey.asc': asciiGrid(21, 19, 7, (column, row) => ((column * 7 + row * row * 3) % 23) / 4),
  'paint.asc': asciiGrid(9, 9, 7, (column, row) => ((column * row) % 5) / 4),
  // Its pivot is far off its centre, and its base is below zero.
  'crate.gltf': boxesGltf([4, -0.5, -3, 6, 1, -2]),
  'table.gltf': boxesGltf([-40, 0, -30, 35, 3, 30], [-10, 3, -10, 10, 7, 10]),
};

/** A `readFile` for `loadWorld` that serves the sample files and any others given. */
export function memoryFiles(more = {}) {
  return async (location) => {
    const file = { ...SAMPLE_FILES, ...more }[location.replace(/^.*\//, '')];
    if (file === undefined) throw new Error(`No sample file ${location}`);
    return typeof file === 'string' ? encode(file) : file;
  };
}
