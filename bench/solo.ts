/** One measurement of a job that has no peer. */
export interface Figure {
  /** Its key in the JSON. */
  readonly name: string;
  readonly label: string;
  readonly unit: string;
  readonly value: number;
  /** It must stay under this. */
  readonly most?: number;
  /** It must reach this. */
  readonly least?: number;
}

/** A workload that no other package does. */
export interface SoloJob {
  /** Throws unless the work was valid. */
  figures(): Promise<Figure[]>;
}

/** By the name of their job. */
export type Figures = ReadonlyMap<string, readonly Figure[]>;

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

export function misses({ value, most = Infinity, least = -Infinity }: Figure): boolean {
  return value >= most || value < least;
}

/** Each job's values by name, under the job's name. */
export function figuresAsData(figures: Figures): Record<string, Record<string, number>> {
  return Object.fromEntries(
    [...figures].map(([job, list]) => [job, Object.fromEntries(list.map(({ name, value }) => [name, value]))]),
  );
}

export function formatFigures(figures: Figures): string[] {
  return [...figures].map(([job, list]) => {
    const width = Math.max(...list.map(({ label }) => label.length));
    const lines = list.map((figure) => {
      const { label, value, unit, most, least } = figure;
      const bound = most === undefined ? least !== undefined && `floor of ${least}` : `limit of ${most}`;
      const verdict = bound ? `  ${bound} ${unit} ${misses(figure) ? 'MISSED' : 'met'}` : '';
      return `  ${label.padEnd(width)}  ${value.toFixed(2).padStart(8)} ${unit}${verdict}`.trimEnd();
    });
    return [job, ...lines].join('\n');
  });
}
