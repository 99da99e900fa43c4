import { deflateSync } from 'node:zlib';
import { lopsided, pngOf } from '../../support/tiles.js';
import { mutatePng } from '../harness/containers.js';
import { mutateJson, mutateText } from '../harness/mutate.js';

const GIDS = [1, 2, 1, 2, 3, 4, 3, 4, 1, 2, 1, 2 + 2 ** 31];
const PACKED = deflateSync(Uint32Array.from(GIDS)).toString('base64');
const TSX = `<tileset name="sheet" tilewidth="4" tileheight="4" spacing="1" margin="2" tilecount="6" columns="3">
 <tileoffset x="1" y="0"/>
 <image source="sheet.png" trans="ff00ff" width="18" height="13"/>
 <tile id="1" probability="0.5"><animation><frame tileid="2" duration="90"/></animation></tile>
</tileset>
`;
const TMX = `<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" renderorder="right-down" width="4" height="3" tilewidth="4" tileheight="4" infinite="0">
 <tileset firstgid="1" source="sheet.tsx"/>
 <tileset firstgid="20" name="trees" tilewidth="4" tileheight="4" columns="0">
  <tile id="0" type="tree"><properties><property name="solid" type="bool" value="true"/><property name="hp" type="int" value="3"/></properties>
   <image source="tile.png" width="4" height="4"/>
   <objectgroup><object id="1" x="1" y="2"><polygon points="0,0 2,0 1,3.5"/></object></objectgroup></tile>
 </tileset>
 <layer name="low" width="4" height="3" tintcolor="#80ff40"><data encoding="base64" compression="zlib">${PACKED}</data></layer>
 <group name="above" opacity="0.8" offsetx="1">
  <layer name="high" width="4" height="3"><data encoding="csv">20,0,20,0,0,0,0,0,20,0,20,0</data></layer>
 </group>
</map>
`;
const TMJ = {
  orientation: 'isometric',
  infinite: true,
  width: 4,
  height: 3,
  tilewidth: 4,
  tileheight: 2,
  properties: [{ name: 'note', type: 'string', value: 'a' }],
  tilesets: [
    {
      firstgid: 1,
      name: 'sheet',
      image: 'sheet.png',
      tilewidth: 4,
      tileheight: 4,
      margin: 2,
      spacing: 1,
      tiles: [{ id: 0, type: 'a' }],
    },
  ],
  layers: [
    {
      type: 'tilelayer',
      name: 'low',
      encoding: 'base64',
      compression: 'zlib',
      chunks: [{ x: -4, y: 0, width: 4, height: 3, data: PACKED }],
    },
    {
      type: 'group',
      opacity: 0.5,
      layers: [{ type: 'tilelayer', offsety: 1, chunks: [{ x: -4, y: 0, width: 2, height: 1, data: [1, 0] }] }],
    },
  ],
};
const TILE_SET = `<set unique="False">
 <tiles>
  <tile name="tile" symmetry="X" weight="2.5"/>
  <tile name="line" symmetry="I"/>
  <tile name="corner" symmetry="L" weight="0.5"/>
 </tiles>
 <neighbors>
  <neighbor left="tile" right="tile"/>
  <neighbor left="line" right="line"/>
  <neighbor left="line 1" right="tile"/>
  <neighbor left="corner 1" right="tile"/>
  <neighbor left="corner" right="line"/>
 </neighbors>
 <subsets><subset name="Plain"><tile name="tile"/><tile name="line"/></subset></subsets>
</set>
`;

const tile = pngOf(4, 4, lopsided(1));
const files = {
  'sheet.png': pngOf(18, 13, lopsided(2)),
  'sheet.tsx': TSX,
  'a.tmx': TMX,
  'tile.png': tile,
  'line.png': tile,
  'corner.png': tile,
};
const grid = (name, bytes, mutations, map?) => ({ reader: 'grid', input: { name, files, map }, bytes, mutations });
const STRIPES = { size: [4, 2], legend: ['a', '#336699'], cells: [0, 1, 0, 1, 0, 1, 0, 1] };

export const GRIDS = {
  'Tiled map in XML': () => grid('a.tmx', TMX, [mutateText, mutateText]),
  'Tiled map in JSON': () => grid('a.tmj', JSON.stringify(TMJ), [mutateJson, mutateJson]),
  'Tiled tileset': () => grid('sheet.tsx', TSX, [mutateText], 'a.tmx'),
  'grid in JSON': () => grid('a.json', JSON.stringify(STRIPES), [mutateJson]),
  'PNG as a sample': () =>
    grid(
      'a.png',
      pngOf(6, 6, (x, y) => [90 * (x % 2), 90 * (y % 3), 0]),
      [mutatePng],
    ),
  'mxgmn tile set': () => ({ ...grid('a.xml', TILE_SET, [mutateText, mutateText]), reader: 'tileSet' }),
};
