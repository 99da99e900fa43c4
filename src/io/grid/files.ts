// How the readers of tile sets and maps reach the files that those name.

/** Gives the bytes at a path or URL, or rejects with the code FILE_NOT_FOUND. */
export type ReadNamed = (location: string) => Promise<Uint8Array>;

export interface GridFiles {
  /** The path or URL of the file itself, which those that it names are relative to. */
  readonly name: string;
  readonly read: ReadNamed;
}
