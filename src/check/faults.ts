import type { Vec3 } from '../values/box.js';

export const FAULT_CODES = [
  'FLOATING',
  'BURIED',
  'OVERLAP',
  'FLOODED',
  'ON_ROAD',
  'NO_PATH',
  'BLOCKED',
  'FENCE_GAP',
  'TOO_STEEP',
  'RIVER_RISES',
  'OPEN_SEAM',
] as const;

/** The stable code of a kind of fault. */
export type FaultCode = (typeof FAULT_CODES)[number];

/** Something that does not fit. Plain data. */
export interface Fault {
  readonly code: FaultCode;
  /** Of the thing, piece or line at fault, as every format writes it. */
  readonly id: string;
  readonly role: string;
  readonly node: string;
  /** x, y, z, to the millimetre. */
  readonly at: Vec3;
  /** In metres. For `TOO_STEEP` it is rise over run, and for `NO_PATH` and `BLOCKED` the square metres that can be reached. */
  readonly measured: number;
  /** The most that would have passed. Absent for `NO_PATH` and `BLOCKED`. */
  readonly allowed?: number;
  /** The id of what it overlaps, stands on or fails to meet. */
  readonly other?: string;
  readonly message: string;
}

/** Metres by which a base may float, sink needlessly or overlap another, and by which a fence may gape. */
export const FIT = 0.05;
/** Metres allowed where the rule allows none, for the sake of single-precision vertices and of curves cut into triangles. */
export const SLACK = 0.01;

export type Subject = Pick<Fault, 'id' | 'role' | 'node'>;

export interface Finding extends Pick<Fault, 'code' | 'at' | 'measured' | 'allowed' | 'other'> {
  /** Follows the subject's id in the message. `#` stands for the measure. */
  readonly says: string;
}

/** A finding within its allowance is ignored. */
export type Report = (subject: Subject, finding: Finding) => void;

/** An id that comes before it may hold the sign too. */
const MEASURE = /(?<= )#(?= m\b| square|,)/;

/** Tiles of different sizes round their vertices differently, far below this. */
export function toMillimetre(value: number): number {
  return Math.round(value * 1000) / 1000 + 0;
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

function worstFirst(a: Fault, b: Fault): number {
  return (
    b.measured - a.measured ||
    compareText(a.id, b.id) ||
    compareText(a.other ?? '', b.other ?? '') ||
    a.at[0] - b.at[0] ||
    a.at[2] - b.at[2] ||
    compareText(a.message, b.message)
  );
}

function faultOf({ id, role, node }: Subject, { code, says, other, allowed, ...finding }: Finding): Fault {
  const [x, y, z] = finding.at.map(toMillimetre);
  const measured = toMillimetre(finding.measured);
  const message = `The ${role} ${id} ${says.replace(MEASURE, String(measured))}.`;
  return {
    code,
    id,
    role,
    node,
    at: [x, y, z],
    measured,
    ...(allowed !== undefined && { allowed }),
    ...(other !== undefined && { other }),
    message,
  };
}

/** Counts every fault and keeps the worst of each code, whatever the order in which they are found. */
export class FaultList {
  private readonly byCode = new Map<FaultCode, { count: number; kept: Fault[] }>();

  constructor(
    private readonly limit: number,
    private readonly wanted: (at: Vec3) => boolean,
  ) {}

  /** Runs one judgement. Of what it finds about one subject, one code and one other thing, only the worst counts. */
  gather(judge: (report: Report) => void): void {
    const worst = new Map<string, Fault>();
    judge((subject, finding) => {
      if (!(toMillimetre(finding.measured) > (finding.allowed ?? -1)) || !this.wanted(finding.at)) return;
      const fault = faultOf(subject, finding);
      const key = `${fault.code} ${fault.id} ${fault.other}`;
      const earlier = worst.get(key);
      if (!earlier || worstFirst(fault, earlier) < 0) worst.set(key, fault);
    });
    for (const fault of worst.values()) this.add(fault);
  }

  private add(fault: Fault): void {
    const found = this.byCode.get(fault.code) ?? { count: 0, kept: [] };
    this.byCode.set(fault.code, found);
    found.count++;
    if (found.kept.push(fault) > 2 * this.limit) found.kept = found.kept.sort(worstFirst).slice(0, this.limit);
  }

  finish(): { faults: Fault[]; faultCounts: Partial<Record<FaultCode, number>> } {
    const codes = FAULT_CODES.filter((code) => this.byCode.has(code));
    return {
      faults: codes.flatMap((code) => this.byCode.get(code)?.kept.sort(worstFirst).slice(0, this.limit) ?? []),
      faultCounts: Object.fromEntries(codes.map((code) => [code, this.byCode.get(code)?.count])),
    };
  }
}
