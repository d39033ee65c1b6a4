/** Writes a looping GIF89a, a slice of a frame at a time. */
import { Breather, type TaskOptions } from '../../core/task.ts';
import { LzwEncoder } from './lzw.ts';
import type { PicturePlan } from './plan.ts';

const [EXTENSION, IMAGE, TRAILER, END_OF_BLOCKS] = [0x21, 0x2c, 0x3b, 0];
const [APPLICATION, GRAPHIC_CONTROL] = [0xff, 0xf9];
const HAS_PALETTE_OF_8_BIT_COLOURS = 0xf0;
const LOOP_FOR_EVER = 0;
const LONGEST_BLOCK = 255;
const MILLISECONDS_PER_TICK = 10;
const PIXELS_PER_SLICE = 2 ** 18;

export async function* encodeGifFrames(
  frames: AsyncIterable<Uint8Array>,
  plan: PicturePlan,
  task: TaskOptions,
): AsyncGenerator<Uint8Array> {
  const rootBits = Math.max(plan.bitsPerPixel, 2);
  const breather = new Breather(task);
  yield fileHeader(plan);
  for await (const pixels of frames) {
    yield frameHeader(plan, rootBits);
    const encoder = new LzwEncoder(rootBits);
    for (let start = 0; start < pixels.length; start += PIXELS_PER_SLICE) {
      yield inBlocks(encoder.add(pixels.subarray(start, start + PIXELS_PER_SLICE)));
      await breather.breathe();
    }
    yield Uint8Array.of(...inBlocks(encoder.finish()), END_OF_BLOCKS);
  }
  yield Uint8Array.of(TRAILER);
}

function fileHeader({ width, height, bitsPerPixel, palette }: PicturePlan): Uint8Array {
  const screen = [...word(width), ...word(height), HAS_PALETTE_OF_8_BIT_COLOURS | (bitsPerPixel - 1), 0, 0];
  const loop = extension(APPLICATION, ascii('NETSCAPE2.0'), [1, ...word(LOOP_FOR_EVER)]);
  return Uint8Array.of(...ascii('GIF89a'), ...screen, ...palette.flat(), ...loop);
}

/** A frame covers the whole picture, with no transparency and no palette of its own. */
function frameHeader({ width, height, delay }: PicturePlan, rootBits: number): Uint8Array {
  const timing = extension(GRAPHIC_CONTROL, [0, ...word(Math.round(delay / MILLISECONDS_PER_TICK)), 0]);
  return Uint8Array.of(...timing, IMAGE, ...[0, 0, width, height].flatMap(word), 0, rootBits);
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
