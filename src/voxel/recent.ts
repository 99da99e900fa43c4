/** Remembers the results that were used last, up to a count. */
export class Recent<Result> {
  private readonly entries = new Map<string, Result>();

  constructor(private readonly most: number) {}

  get(key: string, compute: () => Result): Result {
    const result = this.entries.has(key) ? (this.entries.get(key) as Result) : compute();
    // A Map keeps insertion order, so putting an entry back makes it the most recent.
    this.entries.delete(key);
    this.entries.set(key, result);
    if (this.entries.size > this.most) this.entries.delete(this.entries.keys().next().value as string);
    return result;
  }
}
