import { closeSync, fstatSync, openSync, readSync, type Stats } from 'node:fs';

/**
 * A file for `readPattern`, which uses only a blob's `size` and `slice`.
 * Node 20's own `openAsBlob` takes sizes modulo 4 GiB, and so would silently cut the largest files short.
 */
export class FileBlob extends Blob {
  readonly #path: string;
  readonly #atFirst: Stats;

  constructor(path: string) {
    super([]);
    this.#path = path;
    this.#atFirst = withFile(path, (descriptor: number) => fstatSync(descriptor));
  }

  override get size(): number {
    return this.#atFirst.size;
  }

  override slice(start = 0, end = this.size): Blob {
    const bytes = new Uint8Array(Math.max(0, Math.min(end, this.size) - start));
    withFile(this.#path, (descriptor: number) => {
      const isWhole = readSync(descriptor, bytes, 0, bytes.length, start) === bytes.length;
      if (!isWhole || fstatSync(descriptor).mtimeMs !== this.#atFirst.mtimeMs) throw new Error('The file has changed.');
    });
    return new Blob([bytes]);
  }
}

function withFile<Result>(path: string, use: (descriptor: number) => Result): Result {
  const descriptor = openSync(path, 'r');
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
