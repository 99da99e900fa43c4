// What can be done with a dropped heightmap or image.

import { WorldloomError } from 'worldloom';
import { readHeightmap } from 'worldloom/io';
import { messageOf } from '../../app/notices.js';
import { selectNode } from '../../app/selection.js';
import { currentGraph } from '../../nodes/use-node-graph.js';
import { keepOutput } from '../../nodes/wiring.js';
import { boundsOf } from '../../nodes/written.js';
import { baseName, stemOf } from '../../workspace/paths.js';
import type { Incoming } from '../import-files.js';
import { freeName, outputOf } from '../references.js';
import { applyChanges, type WorldData } from '../store.js';
import { middleOf, newWorld, nodesOfType, now, patternWorld, type Setting, setOn, type Use } from './use.js';

function groundUses(data: WorldData | undefined, encoding: string | undefined, hasSize: boolean): Use[] {
  const how = encoding ? `, read as ${encoding}` : '';
  const own = newWorld(
    `Start a new world from it${how}`,
    'Ground of these heights, with nothing on it yet.',
    (file) => ({
      nodes: {
        heights: { type: 'heightmap', file, ...(encoding && { encoding }) },
        ground: { type: 'terrain', height: 'heights' },
      },
    }),
  );
  // What described the old file would contradict the new one.
  const reading = { encoding, shape: undefined, byteOrder: undefined, nodata: undefined };
  const replacing = nodesOfType(data, 'heightmap').map((node) =>
    setOn(node, 'file', `Replace the heights of ${node}${how}`, 'Its size and range stay.', reading),
  );
  const [terrain] = replacing.length > 0 ? [] : nodesOfType(data, 'terrain', 'voxels');
  if (!terrain) return [...replacing, own];
  const run = (file: string): void => {
    const [name, bounds, output] = [freeName(now(), stemOf(file)), boundsOf(now()), outputOf(now())];
    const size = bounds && !hasSize ? [bounds[2] - bounds[0], bounds[3] - bounds[1]] : undefined;
    const origin = middleOf(now()).some(Boolean) ? middleOf(now()) : undefined;
    applyChanges(`Use ${baseName(file)}`, [
      { op: 'set', path: ['nodes', name], value: { type: 'heightmap', file, size, origin, encoding }, before: terrain },
      { op: 'set', path: ['nodes', terrain, 'height'], value: name },
      // The old heights are left unused, and must not be taken for the output.
      { op: 'set', path: ['output'], value: now().output ?? output },
    ]);
    selectNode(name);
  };
  return [
    { label: `Make it the ground of this world${how}`, help: 'Everything else settles on the new heights.', run },
    own,
  ];
}

/** The ways in which a colour image may hold heights. One that gives heights beyond any on Earth comes last. */
async function colorEncodings({ path, bytes }: Incoming): Promise<string[]> {
  const raster = await readHeightmap(bytes, { name: path, encoding: 'terrain-rgb' }).catch(() => undefined);
  const isUnlikely = raster?.warnings.some(({ code }) => code === 'IMPLAUSIBLE_HEIGHTS');
  return isUnlikely ? ['terrarium', 'terrain-rgb'] : ['terrain-rgb', 'terrarium'];
}

export async function rasterUses({ path, bytes }: Incoming, { data }: Setting): Promise<Use[]> {
  const isImage = /\.(png|tiff?)$/i.test(path);
  const raster = await readHeightmap(bytes, { name: path }).catch((error: unknown) => {
    if (error instanceof WorldloomError && error.code === 'AMBIGUOUS_FILE') return undefined;
    throw new Error(`${path}: ${messageOf(error)}`);
  });
  // Only the user knows how a colour image holds heights. Any other doubt is put to them at the node.
  const encodings = raster || !isImage ? [undefined] : await colorEncodings({ path, bytes });
  const uses = encodings.flatMap((encoding) => groundUses(data, encoding, raster?.spacing !== undefined));
  if (data && isImage) {
    const run = (file: string): void => {
      const name = freeName(now(), stemOf(file));
      applyChanges(`Add ${name}`, [
        { op: 'set', path: ['nodes', name], value: { type: 'mask', file } },
        ...keepOutput(currentGraph()),
      ]);
      selectNode(name);
    };
    uses.push({
      label: 'Add it as a mask',
      help: "A field from black to white, for a scatter's density or any other input.",
      run,
    });
  }
  if (!raster && /\.png$/i.test(path)) uses.push(patternWorld('sample'));
  return uses;
}
