// Settles varied ground, runs `check` on each world, and counts the houses that were placed.
// Usage: npm run sweep:settlements -- [SEED | FIRST..LAST]...
// Each world that fails is written to out/sweep/SEED.json, for `worldloom check` and `worldloom map --faults`.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ROOT } from './run.mjs';
import { importTestModule, seedsAsked } from './sweeping.mjs';

/** A village falls short below this share of its houses, or of its site's plots if those are fewer. */
const ENOUGH = 0.8;
const FOLDER = join('out', 'sweep');

const seeds = seedsAsked('sweep:settlements', '1..1000');
const { variedSettlement, judgeSettlement } = await importTestModule('test/check/settled-lands.ts');

/** @type {Map<string, Set<number>>} */
const seedsByKind = new Map();
/** @type {Map<string, { villages: number, wanted: number, placed: number, short: number[], cramped: number[] }>} */
const housesByGround = new Map();
for (const seed of seeds) {
  const { name, ground, type, document } = variedSettlement(seed, resolve(ROOT, '..', 'shared'));
  /** @type {{ faults: { code: string, role: string, message: string, at?: number[] }[], wanted: number, placed: number, plots(): number }} */
  const { faults, wanted, placed, plots } = await judgeSettlement(document).catch((/** @type {Error} */ error) => ({
    faults: [{ code: 'FAILED', role: type, message: error.message }],
    wanted: 0,
    placed: 0,
    plots: () => 0,
  }));
  const isFew = type === 'village' && placed < ENOUGH * wanted;
  const room = isFew ? plots() : wanted;
  const isShort = isFew && placed < ENOUGH * Math.min(wanted, room);
  console.log(
    `${seed}: ${name}: ${placed} of ${wanted} buildings${isFew ? ` on ${room} plots` : ''}${faults.length === 0 ? ', no faults' : ''}`,
  );
  for (const { code, role, message, at = [] } of faults) {
    console.log(`  ${code} at [${at.join(', ')}]: ${message}`);
    seedsByKind.set(`${code} ${role}`, (seedsByKind.get(`${code} ${role}`) ?? new Set()).add(seed));
  }
  if (type === 'village') {
    const houses = housesByGround.get(ground) ?? { villages: 0, wanted: 0, placed: 0, short: [], cramped: [] };
    housesByGround.set(ground, houses);
    houses.villages++;
    houses.wanted += wanted;
    houses.placed += placed;
    if (isFew) houses[isShort ? 'short' : 'cramped'].push(seed);
  }
  if (faults.length === 0 && !isShort && seeds.length > 1) continue;
  mkdirSync(join(ROOT, FOLDER), { recursive: true });
  writeFileSync(join(ROOT, FOLDER, `${seed}.json`), `${JSON.stringify(document, null, 2)}\n`);
  console.log(`  See ${join(FOLDER, `${seed}.json`)}`);
}

console.log(`\n${seeds.length} worlds.`);
for (const [ground, { villages, wanted, placed, short, cramped }] of housesByGround) {
  const shortfalls = `; ${cramped.length} had too few plots${short.length > 0 ? `; short of the plots they had: seeds ${short.join(', ')}` : ''}`;
  console.log(`${villages} villages on ${ground} ground: ${placed} of ${wanted} houses${shortfalls}`);
}
for (const [kind, found] of seedsByKind) console.log(`${kind}: seeds ${[...found].join(', ')}`);
console.log(seedsByKind.size === 0 ? 'No faults.' : `${seedsByKind.size} kinds of fault.`);
process.exitCode =
  seedsByKind.size === 0 && [...housesByGround.values()].every(({ short }) => short.length === 0) ? 0 : 1;
