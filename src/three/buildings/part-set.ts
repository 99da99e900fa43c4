import { countSlots } from '../../masonry/bricks/lay.js';
import { POSITION_STEPS } from '../../masonry/bricks/layout.js';
import type { BrickChunk, MasonryPart } from '../../values/bricks.js';
import { formatCount } from '../../values/limits.js';
import { WorldloomError } from '../../values/problem.js';
import { between, lengthOf } from '../../values/vectors.js';
import { CheapForm, cheapBlock } from './cheap-form.js';
import { distanceTo, type Entry, inTurn, layTheSame, lifted } from './entry.js';
import { createMats, matOf } from './floor-mats.js';
import type { Rows } from './rows.js';
import type { BrickMaker, Bricks, Outlook, Yard } from './yard.js';

/** What a `MasonryView` shows. */
export interface BuildingStats {
  /** Stretches of wall and roofs that are shown, and those of them that are bricks. */
  parts: number;
  nearParts: number;
  /** Slots for the bricks of those. Cutting leaves a few of them empty. */
  bricks: number;
  /** Chunks that have been laid since the start. */
  chunksLaid: number;
}

/** Bricks stay a little farther out than they come, so that a camera on the line does not swap them by turns. */
const KEEP = 1.12;
/** Forms are chosen again when the camera has moved this share of the distance of the cheap form. */
const RECHOOSE = 0.03;
/** Metres from the scene's origin within which a brick's position has not wrapped around. */
const UNWRAPPED = 2 ** 30 / POSITION_STEPS;
/** Vertices of the cheap form that are made in a frame. */
const CHEAP_PACE = 9_000;

/** Parts of one look: bricks near the camera, and the cheap form beyond. One form replaces the other within a frame. */
export class PartSet {
  bricks: Bricks;
  private readonly entries = new Map<string, Entry>();
  private readonly due = new Set<Entry>();
  private readonly refused = new Set<Entry>();
  private readonly cheap: CheapForm<Entry>;
  private readonly mats: Rows<Entry>;
  private readonly counts: BuildingStats = { parts: 0, nearParts: 0, bricks: 0, chunksLaid: 0 };
  /** Slots in use at the last refusal. When they fall, the refused try again. */
  private fullAt = 0;
  private chosenFor: Outlook | undefined;

  constructor(
    readonly yard: Yard,
    makeBricks: BrickMaker,
  ) {
    this.cheap = new CheapForm(yard);
    this.mats = createMats(yard);
    this.bricks = makeBricks(yard);
  }

  get stats(): BuildingStats {
    return { ...this.counts };
  }

  /** Parts that wait for a later frame. */
  get pending(): number {
    return this.due.size;
  }

  /** Of a part that was there, only the chunks that differ are laid again. */
  set(key: string, part: MasonryPart, lift = 0): void {
    const known = this.entries.get(key);
    if (known?.part === part && known.lift === lift) return;
    const entry: Entry = known ?? { part, lift, form: 'none', stale: true, distance: 0, chunks: [] };
    if (entry.part !== part) entry.cheap = undefined;
    this.entries.set(key, Object.assign(entry, { part, lift, stale: true, next: undefined }));
    this.due.add(entry);
  }

  delete(key: string): void {
    const entry = this.entries.get(key);
    if (!entry) return;
    this.show(entry, 'none');
    this.entries.delete(key);
    this.due.delete(entry);
    this.refused.delete(entry);
  }

  /** The next `update` lays them the new way. */
  setBricks(makeBricks: BrickMaker): void {
    for (const entry of this.entries.values()) {
      if (entry.form === 'bricks') this.show(entry, 'cheap');
    }
    this.bricks.dispose();
    this.bricks = makeBricks(this.yard);
    this.chosenFor = undefined;
  }

  /**
   * Shows the changes, nearest first. If `paced`, it leaves what would not fit in a frame to the next. It gives an error
   * when a part has to stay cheap for want of room, and no other until all have fitted.
   */
  update(outlook: Outlook, paced: boolean): WorldloomError | undefined {
    this.choose(outlook);
    if (this.counts.bricks < this.fullAt) for (const entry of this.refused) this.due.add(entry);
    const wasFull = this.refused.size > 0;
    const near: Entry[] = [];
    const far: Entry[] = [];
    for (const entry of this.due) (this.wantsBricks(entry, outlook) ? near : far).push(entry);
    for (const list of [far, near]) list.sort((a, b) => a.distance - b.distance);
    // Where bricks come slowly, a new part is cheap until they do. The far ones go next, since they make room.
    const waiting = paced && this.bricks.prepare ? near.filter(({ form }) => form === 'none') : [];
    inTurn([...waiting, ...far], paced, (entry) => this.refresh(entry, false));
    for (const entry of waiting) this.due.add(entry);
    inTurn(near, paced, (entry) => {
      const share = paced ? this.prepare(entry) : 0;
      return share < 1 ? share + this.refresh(entry, true) : share;
    });
    this.cheap.flush(outlook.origin);
    this.mats.flush(outlook.origin);
    this.bricks.flush(outlook);
    return !wasFull && this.refused.size > 0 ? this.overflowError() : undefined;
  }

  dispose(): void {
    this.cheap.dispose();
    this.mats.dispose();
    this.bricks.dispose();
    this.yard.wardrobe.forget(`${this.yard.key} `);
  }

  private wantsBricks(entry: Entry, { eye, origin, distance }: Outlook): boolean {
    entry.distance = distanceTo(entry.part, eye);
    return (
      entry.distance < distance * (entry.form === 'bricks' ? KEEP : 1) && distanceTo(entry.part, origin) < UNWRAPPED
    );
  }

  private choose(outlook: Outlook): void {
    const { eye, origin, distance } = outlook;
    const last = this.chosenFor;
    const same = last?.distance === distance && last.origin === origin;
    if (same && lengthOf(between(last.eye, eye)) <= Math.min(RECHOOSE * distance, 8)) return;
    this.chosenFor = outlook;
    for (const entry of this.entries.values())
      if (this.wantsBricks(entry, outlook) !== (entry.form === 'bricks')) this.due.add(entry);
  }

  /** Spreads a large part over frames, where bricks are slow to make. */
  private prepare(entry: Entry): number {
    const { bricks } = this;
    if (!bricks.prepare || entry.form === 'bricks') return 0;
    entry.next ??= { chunks: entry.part.chunks.map((chunk) => lifted(chunk, entry.lift)), ready: 0 };
    const { next } = entry;
    let slots = 0;
    for (; next.ready < next.chunks.length && slots < bricks.pace; next.ready++) {
      bricks.prepare(next.chunks[next.ready]);
      slots += next.chunks[next.ready].slots;
    }
    return slots / bricks.pace;
  }

  private refresh(entry: Entry, near: boolean): number {
    const { counts, bricks } = this;
    const slots = countSlots(entry.part.chunks);
    const fits = counts.bricks - countSlots(entry.chunks) + slots <= bricks.most;
    const form = near && fits ? 'bricks' : 'cheap';
    const prepared = entry.next?.chunks;
    entry.next = undefined;
    this.due.delete(entry);
    this.refused.delete(entry);
    if (near && !fits) {
      this.refused.add(entry);
      this.fullAt = counts.bricks;
    }
    if (form === entry.form && !entry.stale) return 0;
    this.show(entry, form, prepared);
    return entry.cheap ? entry.cheap.columns[0].length / 3 / CHEAP_PACE : prepared ? 0 : slots / bricks.pace;
  }

  private show(entry: Entry, form: Entry['form'], prepared?: readonly BrickChunk[]): void {
    const { counts } = this;
    const { part, lift } = entry;
    counts.parts += Number(form !== 'none') - Number(entry.form !== 'none');
    counts.nearParts += Number(form === 'bricks') - Number(entry.form === 'bricks');
    this.lay(entry, form === 'bricks' ? (prepared ?? part.chunks.map((chunk) => lifted(chunk, lift))) : []);
    entry.form = form;
    entry.stale = false;
    entry.cheap = form === 'cheap' ? (entry.cheap ?? cheapBlock(part, this.yard)) : undefined;
    const mat = form === 'bricks' && part.role === 'building' ? matOf(part, lift) : undefined;
    if (mat) this.mats.set(entry, mat, mat.columns[0].length / 3);
    else this.mats.delete(entry);
    this.cheap.delete(entry);
    if (!entry.cheap) return;
    const { columns, origin } = entry.cheap;
    this.cheap.add(entry, { columns, origin: [origin[0], origin[1] + lift, origin[2]] });
  }

  private lay(entry: Entry, chunks: readonly BrickChunk[]): void {
    const { counts, bricks } = this;
    const old = new Map(entry.chunks.map((chunk) => [chunk.id, chunk]));
    const gone = new Set(entry.chunks);
    counts.bricks += countSlots(chunks) - countSlots(entry.chunks);
    entry.chunks = chunks.map((chunk) => {
      const known = old.get(chunk.id);
      if (known && layTheSame(known, chunk) && gone.delete(known)) return known;
      bricks.add(chunk);
      counts.chunksLaid++;
      return chunk;
    });
    for (const chunk of gone) bricks.remove(chunk);
  }

  private overflowError(): WorldloomError {
    const limit = this.bricks.most;
    const found = [...this.refused].reduce((sum, { part }) => sum + countSlots(part.chunks), this.counts.bricks);
    const message = `${formatCount(found)} bricks near the camera is past this renderer's limit of ${formatCount(limit)}, so some walls and roofs keep their cheap form. Lower brickDistance, or use larger bricks.`;
    return new WorldloomError('LIMIT_EXCEEDED', message, { limit, found });
  }
}
