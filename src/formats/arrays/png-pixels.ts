/** Decodes a PNG with fast-png, after the checks that it lacks: it unpacks without bound, and pads a short picture. */
import CRC32 from 'crc-32';
import { type DecodedPng, decode } from 'fast-png';
import { InputError } from '../../core/errors.ts';
import type { Size } from '../../core/geometry.ts';
import { Breather, type TaskOptions } from '../../core/task.ts';
import { formatBytes, formatSize } from '../../core/text.ts';
import { type Bytes, joinChunks } from '../io/bytes.ts';
import { CorruptStreamError, inflate } from '../io/compression.ts';
import { readBytes } from '../io/file.ts';
import { checkArraySize, checkLimit, MAX_PNG_BYTES, MAX_PNG_CHUNKS } from '../limits.ts';
import type { BinaryInput } from '../reader.ts';
import { headerText } from '../signatures.ts';
import { TRANSPARENT, toColour } from './live-colour.ts';

export interface Pixels extends Size {
  readonly palette: readonly number[];
  readonly text: Readonly<Record<string, string>>;
  colourAt(x: number, y: number): number;
  /** A picture with a bit a pixel can be taken a byte at a time. */
  readonly packed?: { readonly rows: Uint8Array; readonly colours: readonly number[] };
}

const SIGNATURE_BYTES = 8;
/** A chunk's length and type come before its data, and its checksum after. */
const [CHUNK_HEAD_BYTES, CHUNK_FRAME_BYTES] = [8, 12];
/** The rest are left out. One of them, the colour profile, could unpack to any size. */
const NEEDED_CHUNKS = /^(IHDR|PLTE|tRNS|tEXt|IDAT|IEND)$/;
const CHANNELS_BY_COLOUR_TYPE: Readonly<Record<number, number>> = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
/** The left, top and steps of each of the seven passes of an interlaced picture. */
const PASSES = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
] as const;

export async function decodePng({ file, head, metadata, task }: BinaryInput): Promise<Pixels> {
  const unpackedBytes = checkHeader(head);
  const tooLarge = new InputError(`The PNG file is past the limit of ${formatBytes(MAX_PNG_BYTES)}.`);
  if (file.size > MAX_PNG_BYTES) throw tooLarge;
  const bytes = await joinChunks(readBytes(file, task), MAX_PNG_BYTES + 1);
  if (bytes.length > MAX_PNG_BYTES) throw tooLarge;

  const { needed, packed, hasMore } = await splitChunks(bytes, task);
  if (hasMore) metadata.warnAboutNextPattern();
  await checkUnpackedLength(packed, unpackedBytes, task);
  const checked = await joinChunks(needed);
  try {
    return pixelsOf(decode(checked));
  } catch (cause) {
    throw corrupt(cause);
  }
}

/** Gives the number of bytes that the pixels must unpack to. */
function checkHeader(head: Bytes): number {
  if (head.length < 29 || !headerText(head).startsWith('IHDR', 12)) throw corrupt();
  const view = new DataView(head.buffer, head.byteOffset);
  const size = checkArraySize({ width: view.getUint32(16), height: view.getUint32(20) });
  const [depth, isInterlaced] = [view.getUint8(24), view.getUint8(28) > 0];
  const pixelBits = depth * (CHANNELS_BY_COLOUR_TYPE[view.getUint8(25)] ?? 0);
  const pixelBytes = Math.ceil((size.width * pixelBits) / 8) * size.height;
  if (pixelBytes > MAX_PNG_BYTES) {
    const limit = `${formatBytes(pixelBytes)}, past the limit of ${formatBytes(MAX_PNG_BYTES)}`;
    throw new InputError(`The ${formatSize(size)} pixels of the PNG take ${limit}. Use a snapshot, PBM or .npy.`);
  }
  // The library misreads these.
  if (isInterlaced && depth < 8) {
    throw new InputError('The PNG is interlaced, with less than a byte a pixel. Save it again without interlacing.');
  }
  // Each row has one more byte, which names its filter.
  const bytesOf = (width: number, height: number): number =>
    width > 0 ? (1 + Math.ceil((width * pixelBits) / 8)) * height : 0;
  if (!isInterlaced) return bytesOf(size.width, size.height);
  return PASSES.reduce(
    (sum, [x, y, across, down]) =>
      sum + bytesOf(Math.ceil((size.width - x) / across), Math.ceil((size.height - y) / down)),
    0,
  );
}

/** `hasMore` is for the later frames of an animation, and for a second file joined on. */
async function splitChunks(
  bytes: Bytes,
  task?: TaskOptions,
): Promise<{ needed: Bytes[]; packed: Bytes[]; hasMore: boolean }> {
  const view = new DataView(bytes.buffer);
  const breather = new Breather(task);
  const [needed, packed]: [Bytes[], Bytes[]] = [[bytes.subarray(0, SIGNATURE_BYTES)], []];
  let isAnimated = false;
  for (let at = SIGNATURE_BYTES, count = 1; at + CHUNK_FRAME_BYTES <= bytes.length; count++) {
    checkLimit(count, MAX_PNG_CHUNKS, 'PNG chunks');
    const end = at + CHUNK_FRAME_BYTES + view.getUint32(at);
    if (end > bytes.length || CRC32.buf(bytes.subarray(at + 4, end - 4)) !== view.getInt32(end - 4)) break;
    const type = headerText(bytes.subarray(at + 4, at + CHUNK_HEAD_BYTES));
    // A second header would replace the one that was checked.
    if (type === 'IHDR' && count > 1) break;
    if (NEEDED_CHUNKS.test(type) && (type === 'IDAT' || end - at < 2 ** 16)) needed.push(bytes.subarray(at, end));
    if (type === 'IDAT') packed.push(bytes.subarray(at + CHUNK_HEAD_BYTES, end - 4));
    isAnimated ||= type === 'fdAT';
    if (type === 'IEND')
      return { needed, packed, hasMore: isAnimated || headerText(bytes.subarray(end)).includes('PNG') };
    at = end;
    await breather.breathe();
  }
  throw corrupt();
}

async function checkUnpackedLength(packed: readonly Bytes[], expected: number, task?: TaskOptions): Promise<void> {
  let length = 0;
  try {
    for await (const bytes of inflate(packed, task)) {
      length += bytes.length;
      if (length > expected) break;
    }
  } catch (error) {
    throw error instanceof CorruptStreamError ? corrupt(error) : error;
  }
  if (length !== expected) throw corrupt();
}

function pixelsOf(png: DecodedPng): Pixels {
  const { width, height, text, data, depth } = png;
  if (png.channels > 1) return { width, height, text, palette: [], colourAt: channelReader(png) };

  const palette = png.palette?.map((colour) => toColour(...colour)) ?? [];
  const colours = Array.from({ length: 2 ** depth }, (_, level) => {
    if (png.palette) return palette[level] ?? TRANSPARENT;
    const grey = toByte(level, depth);
    return png.transparency?.[0] === level ? TRANSPARENT : toColour(grey, grey, grey);
  });
  const rowBytes = Math.ceil((width * depth) / 8);
  const levelAt = (x: number, y: number): number => {
    if (depth >= 8) return data[y * width + x] ?? 0;
    const bit = x * depth;
    return ((data[y * rowBytes + (bit >> 3)] ?? 0) >> (8 - depth - (bit & 7))) & (colours.length - 1);
  };
  const packed = depth === 1 && data instanceof Uint8Array ? { rows: data, colours } : undefined;
  return { width, height, text, palette, packed, colourAt: (x, y) => colours[levelAt(x, y)] ?? TRANSPARENT };
}

function channelReader({ width, data, depth, channels, transparency }: DecodedPng): Pixels['colourAt'] {
  const byteAt = (at: number): number => (depth === 8 ? (data[at] ?? 0) : toByte(data[at] ?? 0, depth));
  // Grey with alpha has one sample for all three.
  const step = channels > 2 ? 1 : 0;
  return (x, y) => {
    const at = (y * width + x) * channels;
    if (transparency?.every((sample, channel) => sample === data[at + channel])) return TRANSPARENT;
    return toColour(
      byteAt(at),
      byteAt(at + step),
      byteAt(at + 2 * step),
      channels === 3 ? 255 : byteAt(at + channels - 1),
    );
  };
}

/** It rounds up, so that 0 and 1 stay apart at 16 bits. */
function toByte(sample: number, depth: number): number {
  return Math.ceil((sample * 255) / (2 ** depth - 1));
}

function corrupt(cause?: unknown): InputError {
  return new InputError('The PNG file is cut short or corrupt.', { cause });
}
