/** A start and a count. */
export type Span = readonly [start: number, count: number];

/** What to write to bring an array up to date, in this order. */
export interface SlotChanges<Item> {
  /** These become zeros. */
  readonly cleared: Span[];
  readonly placed: (readonly [Item, start: number])[];
}

/** Gaps that may be too short are tried this many times before a longer one is broken up. */
const MOST_TRIES = 8;
/** Everything is placed again when gaps come to this many slots more than the items do. */
const MOST_WASTE = 65_536;

function classOf(count: number): number {
  return 31 - Math.clz32(count);
}

/** The same slots in the fewest spans. */
export function joined(spans: Span[]): Span[] {
  const fewer: [start: number, count: number][] = [];
  for (const [start, count] of spans.sort((a, b) => a[0] - b[0])) {
    const last = fewer.at(-1);
    if (last && start <= last[0] + last[1]) last[1] = Math.max(last[1], start + count - last[0]);
    else if (count > 0) fewer.push([start, count]);
  }
  return fewer;
}

/** Gives items runs of slots in one array. A change takes a time that does not depend on how many there are. */
export class Slots<Item> {
  /** Slots that items have, or are waiting for. */
  used = 0;
  /** No item lies past this. */
  end = 0;
  private readonly spans = new Map<Item, Span>();
  private readonly waiting = new Map<Item, number>();
  private cleared: Span[] = [];
  /** The gaps: their counts by start, their starts by end, and their starts by the power of two of their count. */
  private readonly gapCounts = new Map<number, number>();
  private readonly gapStarts = new Map<number, number>();
  private readonly classes = Array.from({ length: 32 }, () => new Set<number>());

  /** While `used` is within `most`, `take` leaves `end` within it too. */
  constructor(readonly most: number = Infinity) {}

  spanOf(item: Item): Span | undefined {
    return this.spans.get(item);
  }

  add(item: Item, count: number): void {
    if (count === 0) return;
    this.waiting.set(item, count);
    this.used += count;
  }

  remove(item: Item): void {
    const span = this.spans.get(item);
    this.used -= span?.[1] ?? this.waiting.get(item) ?? 0;
    this.waiting.delete(item);
    if (!span) return;
    this.spans.delete(item);
    this.cleared.push(span);
    this.free(span);
  }

  /** Has the next `take` place every item again, with no gaps. */
  repack(): void {
    for (const [item, [, count]] of this.spans) this.waiting.set(item, count);
    this.cleared.push([0, this.end]);
    for (const list of [this.spans, this.gapCounts, this.gapStarts, ...this.classes]) list.clear();
    this.end = 0;
  }

  /** Places what is waiting. */
  take(): SlotChanges<Item> {
    const before = this.end;
    let placed = this.place();
    if (this.end > Math.min(this.most, 2 * this.used + MOST_WASTE)) {
      this.end = before;
      this.repack();
      placed = this.place();
    }
    const cleared = joined(this.cleared);
    this.cleared = [];
    return { cleared, placed };
  }

  private place(): SlotChanges<Item>['placed'] {
    const placed: SlotChanges<Item>['placed'] = [];
    for (const [item, count] of this.waiting) {
      const start = this.allocate(count);
      this.spans.set(item, [start, count]);
      placed.push([item, start]);
    }
    this.waiting.clear();
    return placed;
  }

  private allocate(count: number): number {
    for (let size = classOf(count); size < this.classes.length; size++) {
      let tries = 0;
      for (const start of this.classes[size]) {
        if (tries++ === MOST_TRIES) break;
        if ((this.gapCounts.get(start) as number) < count) continue;
        const left = this.closeGap(start) - count;
        if (left > 0) this.openGap(start + count, left);
        return start;
      }
    }
    this.end += count;
    return this.end - count;
  }

  private free([first, count]: Span): void {
    const start = this.gapStarts.get(first) ?? first;
    const total = this.closeGap(start) + count + this.closeGap(first + count);
    if (start + total === this.end) this.end = start;
    else this.openGap(start, total);
  }

  private openGap(start: number, count: number): void {
    this.gapCounts.set(start, count);
    this.gapStarts.set(start + count, start);
    this.classes[classOf(count)].add(start);
  }

  /** The count of the gap that started there, or zero. */
  private closeGap(start: number): number {
    const count = this.gapCounts.get(start);
    if (count === undefined) return 0;
    this.gapCounts.delete(start);
    this.gapStarts.delete(start + count);
    this.classes[classOf(count)].delete(start);
    return count;
  }
}

/** The size to which an array grows to hold `needed`. */
export function grown(needed: number, most: number = Infinity): number {
  return Math.min(Math.max(2 ** Math.ceil(Math.log2(needed)), 1024), most);
}
