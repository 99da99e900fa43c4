// Builds varied worlds of rivers, roads and forests, and judges each by its output triangles.
// Usage: npm run sweep -- [SEED | FIRST..LAST]... With one seed it also prints that world's document.
import { importTestModule, seedsAsked } from './sweeping.mjs';

const seeds = seedsAsked('sweep', '1..200');
const lands = await importTestModule('test/roads/build-lands.ts');
/** @type {Map<string, Set<number>>} */
const seedsByKind = new Map();
/** @type {Record<string, number>} */
const totals = {};
for (const seed of seeds) {
  const land = lands.variedLand(seed);
  if (seeds.length === 1) console.log(JSON.stringify(land.document));
  /** @type {{ faults: string[], counts: Record<string, number> }} */
  const { faults, counts } = await lands
    .judgeLand(land)
    .catch((/** @type {Error} */ error) => ({ faults: [`failed: ${error.message}`], counts: {} }));
  if (counts.roads === 0) faults.push('no road: none was built');
  console.log(`${seed}: ${land.name}: ${faults.length === 0 ? 'sound' : ['', ...faults].join('\n  ')}`);
  for (const [name, count] of Object.entries(counts)) totals[name] = (totals[name] ?? 0) + count;
  for (const [kind] of faults.map((fault) => fault.split(':')))
    seedsByKind.set(kind, (seedsByKind.get(kind) ?? new Set()).add(seed));
}

const judged = Object.entries(totals).map(([name, count]) => `${count} ${name}`);
console.log(`\n${seeds.length} worlds: ${judged.join(', ')}.`);
for (const [kind, found] of seedsByKind) console.log(`${kind}: seeds ${[...found].join(', ')}`);
console.log(seedsByKind.size === 0 ? 'No faults.' : `${seedsByKind.size} kinds of fault.`);
process.exitCode = seedsByKind.size === 0 ? 0 : 1;
