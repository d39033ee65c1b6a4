import { DeviceError } from '../../core/errors.ts';
import type { SimulationState } from '../../simulation/state.ts';
import { element } from '../dom.ts';

type FileChunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const LONGEST_STEM = 48;
const PART_BYTES = 8 * 2 ** 20;
/** No event says when a download has been read, and freeing its data sooner would cut it short. */
const KEEP_MS = 5 * 60_000;

/** Gathers bytes outside the JavaScript heap: the browser holds each part, on disk if need be. */
export async function collectBlob(bytes: FileChunks, type = 'application/octet-stream'): Promise<Blob> {
  const parts: Blob[] = [];
  const pending = new Uint8Array(PART_BYTES);
  let filled = 0;
  for await (const chunk of bytes) {
    for (let start = 0; start < chunk.length; ) {
      const piece = chunk.subarray(start, start + PART_BYTES - filled);
      pending.set(piece, filled);
      start += piece.length;
      filled += piece.length;
      if (filled < PART_BYTES) continue;
      parts.push(await storedPart(pending));
      filled = 0;
    }
  }
  return new Blob([...parts, await storedPart(pending.subarray(0, filled))], { type });
}

/** Reading a byte back waits until the browser has taken the part, and fails here if it had no room for it. */
async function storedPart(bytes: Uint8Array<ArrayBuffer>): Promise<Blob> {
  const part = new Blob([bytes]);
  try {
    await part.slice(-1).arrayBuffer();
  } catch (cause) {
    const advice = 'Free some disk space, leave private browsing, or use the torus-life command.';
    throw new DeviceError(`The browser has no room for a file this large. ${advice}`, { cause });
  }
  return part;
}

/** Downloads `content` once all of it is there, so a stream that fails or is cancelled leaves no file. */
export async function saveFile(name: string, content: Blob | FileChunks, type?: string): Promise<void> {
  const blob = content instanceof Blob ? content : await collectBlob(content, type);
  const address = URL.createObjectURL(blob);
  element('a', { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), KEEP_MS);
}

export function saveJson(name: string, data: object): Promise<void> {
  return saveFile(name, new Blob([`${JSON.stringify(data, null, 2)}\n`], { type: 'application/json' }));
}

/** Such as "gosper-glider-gun-gen-120.rle". The name may come from a file, so only letters and digits are kept. */
export function fileNameFor(
  { description, generation }: Pick<SimulationState, 'description' | 'generation'>,
  extension: string,
): string {
  const words = description?.name?.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['torus-life'];
  return `${[...words.join('-')].slice(0, LONGEST_STEM).join('')}-gen-${generation}.${extension}`;
}
