import type { Problem } from '../../values/problem.js';

/** What decides the generated blocks under a file of edits. A `World` will do. */
export interface Provenance {
  readonly seed: string | number;
  /** By node type. Default: none, for blocks that no document made. */
  readonly revisions?: Readonly<Record<string, number>>;
}

const KEPT = 'Every edit is kept where it was made, but the blocks around it may differ.';

export function isRevisions(value: unknown): value is Record<string, number> {
  return typeof value === 'object' && value !== null && Object.values(value).every(Number.isSafeInteger);
}

/** Warnings of how the world that edits are opened in differs from the one that they were saved in. */
export function compareProvenance(saved: Provenance, current: Provenance): Problem[] {
  const warnings: Problem[] = [];
  const seeds = { saved: String(saved.seed), current: String(current.seed) };
  if (seeds.saved !== seeds.current) {
    const message = `The edits were saved under the seed "${seeds.saved}", and this world has "${seeds.current}". ${KEPT}`;
    warnings.push({ code: 'EDITS_SEED_CHANGED', message, ...seeds });
  }
  const now = new Map(Object.entries(current.revisions ?? {}));
  for (const [type, revision] of Object.entries(saved.revisions ?? {})) {
    if ((now.get(type) ?? revision) === revision) continue;
    const message = `The edits were saved under revision ${revision} of "${type}", which now has ${now.get(type)}. ${KEPT}`;
    warnings.push({ code: 'EDITS_REVISION_CHANGED', message, type, saved: revision, current: now.get(type) });
  }
  return warnings;
}
