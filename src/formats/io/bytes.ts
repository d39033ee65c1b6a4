/** Files are read and written as a series of chunks, because a large board fits no single array. */
export type Bytes = Uint8Array<ArrayBuffer>;
export type ByteChunks = AsyncIterable<Bytes> | Iterable<Bytes>;

const ZERO = '0'.charCodeAt(0);
const FULL_CHUNK_BYTES = 2 ** 18;

export async function* cutChunks(chunks: ByteChunks, longest: number): AsyncGenerator<Bytes, void> {
  for await (const bytes of chunks) {
    for (let start = 0; start < bytes.length; start += longest) yield bytes.subarray(start, start + longest);
  }
}

/** Joins the chunks into one array, and asks for no more of them once it has `enough` bytes. */
export async function joinChunks(chunks: ByteChunks, enough = Infinity): Promise<Bytes> {
  const parts: { bytes: Bytes; start: number }[] = [];
  let length = 0;
  for await (const bytes of chunks) {
    parts.push({ bytes, start: length });
    length += bytes.length;
    if (length >= enough) break;
  }
  const joined = new Uint8Array(length);
  for (const { bytes, start } of parts) joined.set(bytes, start);
  return joined;
}

export function encodeLines(lines: readonly string[]): Bytes {
  return new TextEncoder().encode(lines.map((line) => `${line}\n`).join(''));
}

export function digitCount(value: number): number {
  let count = 1;
  for (let power = 10; power <= value; power *= 10) count++;
  return count;
}

/** Collects ASCII output. Joining strings is several times slower, and a large board has billions of runs. */
export class ByteWriter {
  #bytes = new Uint8Array(2 ** 12);
  #length = 0;

  /** Whether enough has been written to be worth taking as a chunk. */
  get isFull(): boolean {
    return this.#length >= FULL_CHUNK_BYTES;
  }

  character(character: string): void {
    this.#reserve(1);
    this.#bytes[this.#length++] = character.charCodeAt(0);
  }

  repeat(character: string, count: number): void {
    this.#reserve(count);
    for (let done = 0; done < count; done++) this.#bytes[this.#length++] = character.charCodeAt(0);
  }

  integer(value: number): void {
    if (value < 0) this.character('-');
    let rest = Math.abs(value);
    const count = digitCount(rest);
    this.#reserve(count);
    for (let place = count - 1; place >= 0; place--, rest = (rest / 10) | 0) {
      this.#bytes[this.#length + place] = ZERO + (rest % 10);
    }
    this.#length += count;
  }

  /** What has been written since the last call. */
  take(): Bytes {
    const taken = this.#bytes.slice(0, this.#length);
    this.#length = 0;
    return taken;
  }

  #reserve(count: number): void {
    if (this.#length + count <= this.#bytes.length) return;
    const larger = new Uint8Array(2 * (this.#length + count));
    larger.set(this.#bytes);
    this.#bytes = larger;
  }
}
