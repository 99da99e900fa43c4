// Where worlds are kept: a folder behind the server, or this browser's storage. Paths are relative to it.

export interface StoredFile {
  readonly bytes: Uint8Array;
  /** Changes exactly when the bytes do. */
  readonly version: string;
}

export interface DraftFile {
  readonly path: string;
  /** The version that it was made from; none for a new file. */
  readonly version?: string;
  /** The text of that version, against which a conflict is merged. */
  readonly original?: string;
  readonly text?: string;
  readonly base64?: string;
}

/** The unsaved files of one world, as one tab left them. */
export interface Draft {
  /** Of its format. */
  readonly version: number;
  readonly id: string;
  readonly name: string;
  readonly modified: number;
  readonly files: readonly DraftFile[];
}

export interface Drafts {
  list(): Promise<Draft[]>;
  put(draft: Draft): Promise<void>;
  /** For a page that is closing, and can wait for nothing. */
  putAtOnce(draft: Draft): void;
  remove(id: string): Promise<void>;
}

export interface Workspace {
  readonly drafts: Drafts;
  worlds(): Promise<{ name: string; modified: number }[]>;
  files(): Promise<string[]>;
  /** Undefined if there is no such file. */
  read(path: string): Promise<StoredFile | undefined>;
  versions(paths: readonly string[]): Promise<(string | undefined)[]>;
  /** Gives the new version. It writes nothing, and gives none, unless the file has the `expected` one or is missing as expected. */
  write(path: string, bytes: Uint8Array, expected: string | undefined): Promise<string | undefined>;
  /** Only where the user has no other way to do it. */
  remove?(path: string): Promise<void>;
}
