// Sets of patterns, each stored once and known by a number. A solve meets the same few sets again and again, so what
// lies beside a set, and what two sets share, are worked out once and then looked up.

import { lengthened } from '../values/columns.js';
import { type Faces, packFaces } from './faces.js';
import type { Rules } from './rules/rules.js';

/** A set's record: its size, its hash, and for each side 1 + the set that may lie there, or 0 until that is known. */
const RECORD = 8;
const HASH = 1;
const BESIDE = 2;
/** Words of bits and records that may pile up before the sets that no cell holds are dropped. */
const SLACK_WORDS = 1 << 23;

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export class Domains {
  /** The empty set. Each number below it is the set of that one pattern. */
  readonly none: number;
  /** Rises whenever sets are numbered afresh. */
  era = 0;
  /** Where `list` leaves a set's patterns. */
  readonly members: Int32Array;
  private readonly words: number;
  private readonly faces: Faces[];
  private readonly faceSeen: Uint8Array;
  private readonly scratch: Int32Array;
  private count: number;
  private crowd: number;
  private bits: Int32Array;
  private records: Int32Array;
  /** Open addressing by hash; 0 is free. */
  private table: Int32Array;
  /** Two sets and what they share, four words to a slot. A newer pair takes the slot over. */
  private readonly meetings: Int32Array;
  private readonly meetingShift: number;

  constructor(rules: Rules, cells: number) {
    const { weights, allowed } = rules;
    const patterns = weights.length;
    this.none = patterns;
    this.words = (patterns + 31) >> 5;
    this.faces = allowed.map((lists) => packFaces(lists, this.words));
    this.faceSeen = new Uint8Array(patterns);
    this.members = new Int32Array(patterns);
    this.scratch = new Int32Array(this.words);
    this.count = patterns + 1;
    this.crowd = this.count + SLACK_WORDS / (this.words + RECORD);
    const room = 2 << (31 - Math.clz32(patterns + 512));
    this.bits = new Int32Array(room * this.words);
    this.records = new Int32Array(room * RECORD);
    this.table = new Int32Array(room * 2);
    this.meetingShift = Math.min(22, Math.max(14, Math.clz32(Math.min(cells * 8, patterns * patterns * 8))));
    this.meetings = new Int32Array(4 << (32 - this.meetingShift));
    for (let pattern = 0; pattern < patterns; pattern++) {
      this.bits[pattern * this.words + (pattern >> 5)] = 1 << pattern;
      this.records[pattern * RECORD] = 1;
    }
  }

  sizeOf(set: number): number {
    return this.records[set * RECORD];
  }

  of(patterns: Iterable<number>): number {
    this.scratch.fill(0);
    for (const pattern of patterns) this.scratch[pattern >> 5] |= 1 << pattern;
    return this.intern();
  }

  without(set: number, pattern: number): number {
    this.load(this.bits, set);
    this.scratch[pattern >> 5] &= ~(1 << pattern);
    return this.intern();
  }

  /** Writes a set's patterns to `members`, and gives their count. */
  list(set: number): number {
    const { bits, words, members } = this;
    let count = 0;
    for (let word = 0; word < words; word++) {
      for (let rest = bits[set * words + word]; rest !== 0; rest &= rest - 1)
        members[count++] = 32 * word + 31 - Math.clz32(rest & -rest);
    }
    return count;
  }

  patternsOf(set: number): number[] {
    return [...this.members.subarray(0, this.list(set))];
  }

  /** The patterns that may lie on a side of any pattern of a set. */
  beside(set: number, side: number): number {
    const known = this.records[set * RECORD + BESIDE + side];
    return known > 0 ? known - 1 : this.findBeside(set, side);
  }

  /** What two sets share. */
  meet(one: number, other: number): number {
    const meetings = this.meetings;
    const slot = (Math.imul(Math.imul(one, 0x2c1b3c6d) + other, 0x9e3779b1) >>> this.meetingShift) << 2;
    // A blank slot says that set 0 shares set 0 with itself, which is so.
    return meetings[slot] === one && meetings[slot + 1] === other
      ? meetings[slot + 2]
      : this.findMeeting(one, other, slot);
  }

  get crowded(): boolean {
    return this.count > this.crowd;
  }

  /** Drops every set that none of the arrays holds, and numbers the rest afresh in them. */
  keepOnly(arrays: Iterable<Int32Array>): void {
    const old = this.bits.slice(0, this.count * this.words);
    const renumbered = new Int32Array(this.count);
    this.count = this.none + 1;
    this.records.fill(0);
    for (let pattern = 0; pattern < this.none; pattern++) this.records[pattern * RECORD] = 1;
    this.table.fill(0);
    this.meetings.fill(0);
    for (const sets of arrays) {
      for (let at = 0; at < sets.length; at++) {
        const set = sets[at];
        if (set <= this.none) continue;
        if (renumbered[set] === 0) {
          this.load(old, set);
          renumbered[set] = this.intern();
        }
        sets[at] = renumbered[set];
      }
    }
    this.crowd = Math.max(this.crowd, 2 * this.count - this.none);
    this.era++;
  }

  private load(bits: Int32Array, set: number): void {
    for (let word = 0; word < this.words; word++) this.scratch[word] = bits[set * this.words + word];
  }

  private findBeside(set: number, side: number): number {
    const { scratch, members, faceSeen, words } = this;
    const { faceOf, starts, entries } = this.faces[side];
    const count = this.list(set);
    for (let word = 0; word < words; word++) scratch[word] = 0;
    for (let at = 0; at < count; at++) {
      const face = faceOf[members[at]];
      if (faceSeen[face] === 1) continue;
      faceSeen[face] = 1;
      for (let entry = starts[face], end = starts[face + 1]; entry < end; entry += 2)
        scratch[entries[entry]] |= entries[entry + 1];
    }
    for (let at = 0; at < count; at++) faceSeen[faceOf[members[at]]] = 0;
    const found = this.intern();
    this.records[set * RECORD + BESIDE + side] = found + 1;
    return found;
  }

  private findMeeting(one: number, other: number, slot: number): number {
    const { scratch, bits, words, meetings } = this;
    let lost = 0;
    for (let word = 0; word < words; word++) {
      const had = bits[one * words + word];
      const kept = had & bits[other * words + word];
      scratch[word] = kept;
      lost |= had ^ kept;
    }
    const shared = lost === 0 ? one : this.intern();
    meetings[slot] = one;
    meetings[slot + 1] = other;
    meetings[slot + 2] = shared;
    return shared;
  }

  /** The number of the set in `scratch`. */
  private intern(): number {
    const { scratch, words, bits, table, records } = this;
    let hash = 0;
    let size = 0;
    let last = 0;
    for (let word = 0; word < words; word++) {
      if (scratch[word] === 0) continue;
      hash = Math.imul((hash + word) ^ scratch[word], 0x9e3779b1);
      hash ^= hash >>> 15;
      size += countBits(scratch[word]);
      last = word;
    }
    if (size < 2) return size === 0 ? this.none : 32 * last + 31 - Math.clz32(scratch[last]);
    const mask = table.length - 1;
    let slot = hash & mask;
    for (; table[slot] !== 0; slot = (slot + 1) & mask) {
      const set = table[slot];
      if (records[set * RECORD + HASH] !== hash) continue;
      let word = 0;
      while (word < words && bits[set * words + word] === scratch[word]) word++;
      if (word === words) return set;
    }
    const set = this.count++;
    for (let word = 0; word < words; word++) bits[set * words + word] = scratch[word];
    records[set * RECORD] = size;
    records[set * RECORD + HASH] = hash;
    table[slot] = set;
    if (this.count * RECORD === records.length) this.grow();
    return set;
  }

  private grow(): void {
    this.bits = lengthened(this.bits);
    this.records = lengthened(this.records);
    const table = new Int32Array(this.table.length * 2);
    const mask = table.length - 1;
    for (let set = this.none + 1; set < this.count; set++) {
      let slot = this.records[set * RECORD + HASH] & mask;
      while (table[slot] !== 0) slot = (slot + 1) & mask;
      table[slot] = set;
    }
    this.table = table;
  }
}
