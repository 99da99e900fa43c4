// Regenerates docs/gallery/ and docs/gallery.md from examples/, through the command line.
// Give the names of pictures to render only those: node scripts/gallery.mjs woodland island-eye
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { encode } from 'jpeg-js';
import { ROOT, runNode } from './run.mjs';

const QUALITY = 86;

/** Each picture's name starts with that of its example. One with a `zoom` is built, not rendered. */
const PICTURES = [
  {
    name: 'castle',
    title: 'A castle',
    flags: '--camera=-14,13,57 --look-at=1,15.8,16 --fov 56 --time 16:20 --size 1920x1080',
  },
  { name: 'castle-gate', title: 'Its gate', flags: '--camera=-8,7,47 --look-at=4,11,26 --fov 58 --time 16:20' },
  {
    name: 'village',
    title: 'A village',
    flags: '--camera=44,33,82 --look-at=16,3,-4 --fov 44 --time 15:30 --size 1600x900',
  },
  {
    name: 'village-eye',
    title: 'Its street',
    flags: '--camera=-44,7 --look-at=8,7,-5 --fov 50 --time 15:00',
  },
  {
    name: 'village-seeds',
    title: 'Six seeds of it',
    flags: '--seeds 1..6 --camera=20,82,128 --look-at=0,0,10 --fov 44 --time 15:30 --size 1800x900',
  },
  {
    name: 'town',
    title: 'A harbour town, by wave function collapse',
    flags: '--camera=52,36,88 --look-at=0,4,2 --fov 42 --time 15:00 --size 1600x900',
  },
  { name: 'town-eye', title: 'Its square', flags: '--camera=-2,13.2 --look-at=3,6,2 --fov 66 --time 12:30' },
  {
    name: 'hill-town',
    title: "The tutorial's walled hill town",
    flags: '--camera=-120,115,270 --look-at=-5,5,-20 --fov 38',
  },
  {
    name: 'valley',
    title: 'A mountain valley',
    flags: '--camera=190,235,930 --look-at=-60,40,50 --fov 46 --size 1600x900',
  },
  { name: 'valley-road', title: 'The valley from its road', flags: '--view road' },
  { name: 'valley-far', title: 'The valley from afar', flags: '' },
  {
    name: 'voxels',
    title: 'An endless world of blocks',
    flags: '--camera=-298,32,-238 --look-at=0,16,-110 --fov 48 --time 15:30',
  },
  {
    name: 'caves',
    title: 'Caves',
    flags: '--camera=-84,50,152 --look-at=-2,-6,2 --fov 35 --time 10:45 --size 1600x900',
  },
  {
    name: 'caves-eye',
    title: 'Inside them',
    flags: '--camera=-6,2.4,17 --look-at=16,9,-8 --fov 65 --time 13:30 --size 1600x900',
  },
  { name: 'dungeon', title: 'A dungeon', flags: '--camera=15,62,62 --look-at=1.8,0,5.8 --fov 36 --time night' },
  {
    name: 'dungeon-eye',
    title: 'Its hall, roofed',
    flags: '--set keep.ceiling=true --camera=-13.2,1.7,-17.2 --look-at=0,1.3,-18.6 --fov 50',
  },
  {
    name: 'dungeon-caves',
    title: 'The same as caves',
    flags: '--seed 7 --set keep.style=caves --camera=15,62,62 --look-at=1.8,0,5.8 --fov 36 --time 14:30',
  },
  { name: 'asteroid', title: 'An asteroid', flags: '--time 15:30 --size 1600x900' },
  { name: 'highway', title: 'Roads in an endless world', flags: '' },
  { name: 'plants', title: 'The built-in plants and rocks', flags: '--camera=0,42 --look-at=0,5,0 --fov 48' },
  { name: 'plants-far', title: 'The same from 100 m', flags: '--camera=0,9,100 --look-at=2,7.5,0 --fov 21' },
  { name: 'pillar', title: 'A carved pillar', flags: '' },
  {
    name: 'woodland',
    title: 'Woodland',
    flags: '--camera=24,12,-268 --look-at=78,-24,-60 --fov 42 --time 16:10 --size 1600x900',
  },
  { name: 'woodland-eye', title: 'Woodland at eye level', flags: '--view eye' },
  { name: 'island', title: 'An island from afar', flags: '' },
  { name: 'island-eye', title: 'The island at eye level', flags: '--view eye' },
  { name: 'orchard', title: 'An orchard and an avenue', flags: '--camera=-75,38,150 --look-at=25,8,10' },
  { name: 'endless', title: 'An endless world', flags: '' },
  { name: 'endless-eye', title: 'The endless world at eye level', flags: '--view eye' },
  { name: 'planet', title: 'A planet from orbit', flags: '--time 15' },
  { name: 'planet-flight', title: 'The planet from 7 km up', flags: '--altitude 7000' },
  { name: 'planet-eye', title: 'The planet at eye level', flags: '--view eye --size 1120x630' },
  { name: 'island-dusk', title: 'Dusk', flags: '--camera=330,40,330 --look-at=-60,35,130 --time dusk' },
  { name: 'woodland-painterly', title: 'Painterly', flags: '--view eye --seed 6 --style painterly' },
  {
    name: 'island-outline',
    title: 'Fast painterly, with outlines',
    flags: '--camera=120,70,330 --look-at=0,20,100 --style painterly-fast,outline',
  },
  { name: 'woodland-seeds', title: 'A contact sheet', flags: '--seeds 1..9' },
  { name: 'canals', title: 'Canals from a small drawing, with each pixel enlarged', flags: '', zoom: 16 },
];

/**
 * @param {(typeof PICTURES)[number]} picture
 * @param {string} output
 * @returns {string[]}
 */
function argumentsOf({ name, flags, zoom }, output) {
  const example = existsSync(join(ROOT, `examples/${name}.yaml`)) ? name : name.split('-')[0];
  return [zoom ? 'build' : 'render', `examples/${example}.yaml`, '-o', output, ...flags.split(' ').filter(Boolean)];
}

/**
 * @param {Uint8Array} png With three channels or four.
 * @param {number} zoom
 * @returns {Uint8Array}
 */
function toJpeg(png, zoom = 1) {
  const image = decode(png);
  const [width, height] = [zoom * image.width, zoom * image.height];
  const rgba = new Uint8Array(4 * width * height).map((_, at) => {
    const pixel = Math.floor((at >> 2) / width / zoom) * image.width + Math.floor(((at >> 2) % width) / zoom);
    return at % 4 === 3 ? 255 : image.data[image.channels * pixel + (at % 4)];
  });
  return encode({ width, height, data: rgba }, QUALITY).data;
}

const names = process.argv.slice(2);
const unknown = names.filter((name) => !PICTURES.some((picture) => picture.name === name));
if (unknown.length > 0) {
  console.error(
    `No picture is named ${unknown.join(' or ')}. There are ${PICTURES.map(({ name }) => name).join(', ')}.`,
  );
  process.exit(2);
}

const scratch = mkdtempSync(join(tmpdir(), 'worldloom-gallery-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));
mkdirSync(join(ROOT, 'docs/gallery'), { recursive: true });
for (const picture of PICTURES.filter(({ name }) => names.length === 0 || names.includes(name))) {
  const png = join(scratch, `${picture.name}.png`);
  runNode(['dist/cli/main.js', ...argumentsOf(picture, png)]);
  writeFileSync(join(ROOT, `docs/gallery/${picture.name}.jpg`), toJpeg(readFileSync(png), picture.zoom));
}

const sections = PICTURES.map((picture) => {
  const command = ['worldloom', ...argumentsOf(picture, `${picture.name}.png`)].join(' ');
  return `## ${picture.title}\n\n![${picture.title}](gallery/${picture.name}.jpg)\n\n\`\`\`sh\n${command}\n\`\`\`\n`;
});
const introduction =
  'Each picture is what the command under it draws, saved as JPEG. `npm run gallery` makes them and this page again.\n[The look](look.md) explains the flags.\n';
writeFileSync(join(ROOT, 'docs/gallery.md'), ['# Gallery\n', introduction, ...sections].join('\n'));
