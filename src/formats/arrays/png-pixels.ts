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
  const { width, height, text } = png;
  const palette = (png.channels === 1 && png.palette?.map(toColour)) || [];
  return { width, height, text, palette, colourAt: colourReader(png, palette) };
}

function colourReader(png: DecodedPng, palette: readonly number[]): Pixels['colourAt'] {
  const { width, data, depth, channels, transparency } = png;
  const most = 2 ** depth - 1;
  // At 16 bits, 1 must not become 0.
  const toByte = (sample = 0): number => Math.ceil((sample * 255) / most);
  if (channels === 1) {
    const greyOf = (level: number): number =>
      transparency?.[0] === level ? TRANSPARENT : toColour([toByte(level), toByte(level), toByte(level)]);
    const colours = Uint32Array.from({ length: most + 1 }, (_, level) =>
      png.palette ? (palette[level] ?? TRANSPARENT) : greyOf(level),
    );
    if (depth >= 8) return (x, y) => colours[data[y * width + x] ?? 0] ?? 0;
    const rowBytes = Math.ceil((width * depth) / 8);
    return (x, y) =>
      colours[((data[y * rowBytes + ((x * depth) >> 3)] ?? 0) >> (8 - depth - ((x * depth) & 7))) & most] ?? 0;
  }
  const step = channels > 2 ? 1 : 0;
  return (x, y) => {
    const at = (y * width + x) * channels;
    const isClear = transparency?.every((sample, channel) => sample === data[at + channel]);
    const alpha = channels === 3 ? (isClear ? 0 : 255) : toByte(data[at + channels - 1]);
    return toColour([toByte(data[at]), toByte(data[at + step]), toByte(data[at + 2 * step]), alpha]);
  };
}

function corrupt(cause?: unknown): InputError {
  return new InputError('The PNG file is cut short or corrupt.', { cause });
}
