const CHUNK_LENGTH = 32_768;

/** Text that turns into UTF-8 chunks as it grows, so that no string ever gets long. */
export class TextChunks {
  private readonly encoder = new TextEncoder();
  private readonly chunks: Uint8Array[] = [];
  private encodedBytes = 0;
  private pending = '';

  /** Exact after `toChunks`; until then the last few kilobytes count as one byte a character. */
  get byteLength(): number {
    return this.encodedBytes + this.pending.length;
  }

  write(text: string): void {
    this.pending += text;
    if (this.pending.length >= CHUNK_LENGTH) this.flush();
  }

  /** Appends chunks of UTF-8 without copying them. */
  append(chunks: readonly Uint8Array[]): void {
    this.flush();
    for (const chunk of chunks) {
      this.chunks.push(chunk);
      this.encodedBytes += chunk.length;
    }
  }

  toChunks(): readonly Uint8Array[] {
    this.flush();
    return this.chunks;
  }

  private flush(): void {
    if (this.pending === '') return;
    const chunk = this.encoder.encode(this.pending);
    this.chunks.push(chunk);
    this.encodedBytes += chunk.length;
    this.pending = '';
  }
}

/** The items of one of glTF's top-level lists, kept as JSON text. */
export class JsonList {
  readonly text = new TextChunks();
  count = 0;
  private readonly shared = new Map<string, number>();

  /** Returns the item's index. */
  add(json: string): number {
    this.text.write(this.count === 0 ? json : `,${json}`);
    return this.count++;
  }

  /** Like `add`, but equal items are written once. */
  share(json: string): number {
    const index = this.shared.get(json) ?? this.add(json);
    this.shared.set(json, index);
    return index;
  }
}
