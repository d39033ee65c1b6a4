/** Writes a looping GIF89a, a slice of a frame at a time. */
import { Breather, type TaskOptions } from '../../core/task.ts';
import type { Rgb } from '../../core/themes.ts';
import { GrowingPalette } from './growing-palette.ts';
import { LzwEncoder } from './lzw.ts';
import type { ColorFrame, FilePlan, PicturePlan } from './plan.ts';

const [EXTENSION, IMAGE, TRAILER, END_OF_BLOCKS] = [0x21, 0x2c, 0x3b, 0];
const [APPLICATION, GRAPHIC_CONTROL] = [0xff, 0xf9];
const HAS_PALETTE_OF_8_BIT_COLOURS = 0xf0;
const NO_PALETTE = 0x70;
const HAS_OWN_PALETTE_OF_256 = 0x87;
const [KEEPS_FRAME, HAS_CLEAR_PIXELS] = [0x04, 0x01];
/** The index through which the frame before shows. */
const CLEAR = 255;
/** Fewer clear pixels in a row would break up more strings than they save. */
const SHORTEST_CLEAR_RUN = 12;
const LOOP_FOR_EVER = 0;
const LONGEST_BLOCK = 255;
const MILLISECONDS_PER_TICK = 10;
const PIXELS_PER_SLICE = 2 ** 18;

export async function* encodeGifFrames(
  frames: AsyncIterable<Uint8Array>,
  plan: PicturePlan,
  task: TaskOptions,
): AsyncGenerator<Uint8Array> {
  const breather = new Breather(task);
  yield fileHeader(plan, HAS_PALETTE_OF_8_BIT_COLOURS | (plan.bitsPerPixel - 1), plan.palette);
  for await (const pixels of frames) {
    yield frameHeader(plan);
    yield* compress(pixels, Math.max(plan.bitsPerPixel, 2), breather);
  }
  yield Uint8Array.of(TRAILER);
}

/** Each frame has the palette as it has grown so far, and is clear where it is like the one before. */
export async function* encodeColorGif(
  frames: AsyncIterable<ColorFrame>,
  plan: FilePlan,
  task: TaskOptions,
): AsyncGenerator<Uint8Array> {
  const breather = new Breather(task);
  const palette = new GrowingPalette(CLEAR);
  const shown = new Uint8Array(plan.width * plan.height).fill(CLEAR);
  yield fileHeader(plan, NO_PALETTE, []);
  for await (const frame of frames) {
    const pixels = await palette.index(frame, breather);
    const hasClearPixels = clearWhatStays(pixels, shown);
    yield frameHeader(plan, KEEPS_FRAME | (hasClearPixels ? HAS_CLEAR_PIXELS : 0), HAS_OWN_PALETTE_OF_256);
    yield Uint8Array.from({ length: 3 * 256 }, (_, at) => palette.colors[Math.floor(at / 3)]?.[at % 3] ?? 0);
    yield* compress(pixels, 8, breather);
  }
  yield Uint8Array.of(TRAILER);
}

/** Clears the runs of `pixels` that are `shown` already, and brings `shown` up to date. False if there are none. */
function clearWhatStays(pixels: Uint8Array, shown: Uint8Array): boolean {
  let hasCleared = false;
  for (let index = 0, runStart = 0; index <= pixels.length; index++) {
    if (index < pixels.length) {
      if (pixels[index] === shown[index]) continue;
      shown[index] = pixels[index] ?? 0;
    }
    if (index - runStart >= SHORTEST_CLEAR_RUN) {
      pixels.fill(CLEAR, runStart, index);
      hasCleared = true;
    }
    runStart = index + 1;
  }
  return hasCleared;
}

function fileHeader({ width, height }: FilePlan, flags: number, palette: readonly Rgb[]): Uint8Array {
  const screen = [...word(width), ...word(height), flags, 0, 0];
  const loop = extension(APPLICATION, ascii('NETSCAPE2.0'), [1, ...word(LOOP_FOR_EVER)]);
  return Uint8Array.of(...ascii('GIF89a'), ...screen, ...palette.flat(), ...loop);
}

/** A frame covers the whole picture. Without flags, it has no clear pixels and no palette of its own. */
function frameHeader({ width, height, delay }: FilePlan, controlFlags = 0, imageFlags = 0): Uint8Array {
  const ticks = Math.round(delay / MILLISECONDS_PER_TICK);
  const control = extension(GRAPHIC_CONTROL, [controlFlags, ...word(ticks), controlFlags ? CLEAR : 0]);
  return Uint8Array.of(...control, IMAGE, ...[0, 0, width, height].flatMap(word), imageFlags);
}

async function* compress(pixels: Uint8Array, rootBits: number, breather: Breather): AsyncGenerator<Uint8Array> {
  const encoder = new LzwEncoder(rootBits);
  yield Uint8Array.of(rootBits);
  for (let start = 0; start < pixels.length; start += PIXELS_PER_SLICE) {
    yield inBlocks(encoder.add(pixels.subarray(start, start + PIXELS_PER_SLICE)));
    await breather.breathe();
  }
  yield Uint8Array.of(...inBlocks(encoder.finish()), END_OF_BLOCKS);
}

function extension(label: number, ...blocks: readonly number[][]): number[] {
  return [EXTENSION, label, ...blocks.flatMap((block) => [block.length, ...block]), END_OF_BLOCKS];
}

/** Cuts the bytes into blocks, each after its length. */
function inBlocks(bytes: Uint8Array): Uint8Array {
  const count = Math.ceil(bytes.length / LONGEST_BLOCK);
  const blocks = new Uint8Array(bytes.length + count);
  for (let index = 0; index < count; index++) {
    const block = bytes.subarray(index * LONGEST_BLOCK, (index + 1) * LONGEST_BLOCK);
    blocks[index * (LONGEST_BLOCK + 1)] = block.length;
    blocks.set(block, index * (LONGEST_BLOCK + 1) + 1);
  }
  return blocks;
}

function word(value: number): number[] {
  return [value & 255, value >> 8];
}

function ascii(text: string): number[] {
  return [...text].map((character) => character.charCodeAt(0));
}
