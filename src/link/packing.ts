/** Bytes as the text of a link's field: whole numbers and texts, deflated, in base64url, then a point and a version. */
import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { InputError } from '../core/errors.ts';
import { formatBytes } from '../core/text.ts';
import { type Bytes, joinChunks } from '../formats/io/bytes.ts';
import { CorruptStreamError, deflate, inflate } from '../formats/io/compression.ts';

export const MOST_UNPACKED_BYTES = 2 ** 20;
/** It comes last, so that a link which has lost its end shows it, and no link ends in a mark that mail would drop. */
const VERSION = '1';
/** A number is written in this base, lowest digit first. Every digit but the last has the base added. */
const BASE = 128;
const MOST_DIGITS = 8;

export function damaged(): InputError {
  return new InputError('Its edits are damaged. Ask for the link again.');
}

export class Packer {
  readonly #bytes: number[] = [];

  /** Below zero, the bytes would be refused when unpacked. */
  get room(): number {
    return MOST_UNPACKED_BYTES - this.#bytes.length;
  }

  count(value: number): void {
    let rest = value;
    for (; rest >= BASE; rest = Math.floor(rest / BASE)) this.#bytes.push(BASE + (rest % BASE));
    this.#bytes.push(rest);
  }

  integer(value: number): void {
    this.count(value < 0 ? -2 * value - 1 : 2 * value);
  }

  text(text: string): void {
    const bytes = new TextEncoder().encode(text);
    this.count(bytes.length);
    this.#bytes.push(...bytes);
  }

  async finish(): Promise<string> {
    return `${toBase64url(await joinChunks(deflate([Uint8Array.from(this.#bytes)])))}.${VERSION}`;
  }
}

export class Unpacker {
  readonly #bytes: Bytes;
  #next = 0;

  static async open(text: string): Promise<Unpacker> {
    const [, digits = '', version] = /^([^.]*)\.(\d+)$/.exec(text) ?? [];
    if (!version) throw new InputError('Its edits lack their end, so it seems to be cut short.');
    if (version !== VERSION) throw new InputError('Its edits are from a later version of Torus Life.');
    const bytes = await joinChunks(inflate([bytesOf(digits)]), MOST_UNPACKED_BYTES + 1).catch((error: unknown) => {
      throw error instanceof CorruptStreamError ? damaged() : error;
    });
    if (bytes.length <= MOST_UNPACKED_BYTES) return new Unpacker(bytes);
    throw new InputError(`Its edits unpack to more than the limit of ${formatBytes(MOST_UNPACKED_BYTES)}.`);
  }

  private constructor(bytes: Bytes) {
    this.#bytes = bytes;
  }

  get isAtEnd(): boolean {
    return this.#next >= this.#bytes.length;
  }

  count(): number {
    let value = 0;
    for (let place = 0; place < MOST_DIGITS && !this.isAtEnd; place++) {
      const digit = this.#bytes[this.#next++] ?? 0;
      value += (digit % BASE) * BASE ** place;
      if (digit < BASE && Number.isSafeInteger(value)) return value;
    }
    throw damaged();
  }

  integer(): number {
    const count = this.count();
    return count % 2 === 0 ? count / 2 : -(count + 1) / 2;
  }

  text(): string {
    const end = this.count() + this.#next;
    if (end > this.#bytes.length) throw damaged();
    const bytes = this.#bytes.subarray(this.#next, end);
    this.#next = end;
    return new TextDecoder().decode(bytes);
  }

  /** A count, and then so many items. Each takes a byte or more, so a false count soon meets the end. */
  list<Item>(read: () => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.count(); left > 0; left--) items.push(read());
    return items;
  }
}

function bytesOf(digits: string): Bytes {
  try {
    return fromBase64url(digits) as Bytes;
  } catch {
    throw damaged();
  }
}
