/** A PNG in two colours, with a pixel for each cell. */
import { Bitmap } from '../../core/bitmap.ts';
import { type Patch, readInBands } from '../../core/board.ts';
import { InputError } from '../../core/errors.ts';
import { greatestCommonDivisor, type Size } from '../../core/geometry.ts';
import { Breather, type TaskOptions } from '../../core/task.ts';
import { formatCount, formatSize } from '../../core/text.ts';
import type { Metadata } from '../metadata.ts';
import { drawPackedRow } from '../packed-row.ts';
import { firstPixel, pixelOfCell } from '../pictures/plan.ts';
import { parseScaleNote, SCALE_KEYWORD } from '../pictures/scale-note.ts';
import type { BinaryInput, FileCells } from '../reader.ts';
import { bandsToRuns } from '../runs.ts';
import { chooseLiveColour, nameOfColour } from './live-colour.ts';
import { decodePng, type Pixels } from './png-pixels.ts';
import { cellsOfStrips } from './strips.ts';

/** The library decodes a whole picture at once, so its cells are kept, at a bit each. */
export async function readPng(input: BinaryInput): Promise<FileCells> {
  const { metadata, task } = input;
  const pixels = await decodePng(input);
  const scale = parseScaleNote(pixels.text[SCALE_KEYWORD], pixels);
  if (scale !== undefined && scale < 1) {
    throw new InputError('The picture was exported with several cells in each pixel, so it cannot give them back.');
  }
  const { cells, colours } =
    (await splitPacked(pixels, scale ?? 1, task)) ?? (await splitByColour(pixels, scale ?? 1, task));
  const second = cells.population() / (cells.width * cells.height);
  const { live, warning } = chooseLiveColour(colours, second, pixels.palette, scale !== undefined);
  if (warning) metadata.warn(warning);
  if (live === colours[0]) invert(cells);

  const bands = (reading: BinaryInput): AsyncGenerator<Patch> =>
    readInBands(cells, async (band) => cells.crop(band), reading.task);
  if (scale === undefined) await warnIfEnlarged(cells, bands(input), metadata);
  return cellsOfStrips(input, cells, bands);
}

/** The picture's one or two colours, and the cells that have the second. */
interface Split {
  readonly cells: Bitmap;
  readonly colours: readonly number[];
}

async function splitPacked(
  { width, height, packed }: Pixels,
  scale: number,
  task?: TaskOptions,
): Promise<Split | null> {
  if (!packed || scale !== 1 || packed.colours[0] === packed.colours[1]) return null;
  const breather = new Breather(task);
  const cells = new Bitmap(width, height);
  const rowBytes = Math.ceil(width / 8);
  for (let y = 0; y < height; y++) {
    drawPackedRow(packed.rows.subarray(y * rowBytes, (y + 1) * rowBytes), cells, y);
    await breather.breathe(y / height);
  }
  const population = cells.population();
  if (population > 0 && population < width * height) return { cells, colours: packed.colours };
  cells.words.fill(0);
  return { cells, colours: [packed.colours[population > 0 ? 1 : 0] ?? 0] };
}

async function splitByColour(pixels: Pixels, scale: number, task?: TaskOptions): Promise<Split> {
  const breather = new Breather(task);
  const cellsIn = (length: number): number => pixelOfCell(length, 1 / scale);
  const cells = new Bitmap(cellsIn(pixels.width), cellsIn(pixels.height));
  const columns = Uint32Array.from({ length: cells.width }, (_, x) => firstPixel(x, scale));
  const { words, wordsPerRow } = cells;
  const first = pixels.colourAt(0, 0);
  let second: number | undefined;
  for (let y = 0; y < cells.height; y++) {
    const row = firstPixel(y, scale);
    for (let x = 0; x < columns.length; x++) {
      const colour = pixels.colourAt(columns[x] ?? 0, row);
      if (colour === first) continue;
      second ??= colour;
      if (colour !== second) {
        throw new InputError(
          `The picture has more than two colours: ${[first, second].map(nameOfColour).join(', ')} and, at pixel ` +
            `(${columns[x]}, ${row}), ${nameOfColour(colour)}. A photograph, or a picture that was smoothed or has ` +
            'grid lines, does not say which cells are alive.',
        );
      }
      const word = y * wordsPerRow + (x >> 5);
      words[word] = (words[word] ?? 0) | (1 << x);
    }
    await breather.breathe(y / cells.height);
  }
  return { cells, colours: second === undefined ? [first] : [first, second] };
}

function invert(cells: Bitmap): void {
  const full = new Bitmap(cells.width, 1);
  for (let x = 0; x < cells.width; x++) full.set(x, 0);
  for (let y = 0; y < cells.height; y++) cells.write({ x: 0, y }, full, 'xor');
}

/** Another program's picture does not say its scale, but one made only of squares of one size is probably enlarged. */
async function warnIfEnlarged(cells: Bitmap, bands: AsyncIterable<Patch>, metadata: Metadata): Promise<void> {
  let side = greatestCommonDivisor(cells.width, cells.height);
  for await (const batch of bandsToRuns(bands)) {
    for (let run = 0; run < batch.count && side > 1; run++) {
      side = greatestCommonDivisor(greatestCommonDivisor(side, batch.x(run)), batch.length(run));
    }
    if (side === 1) return;
  }
  const { words, wordsPerRow } = cells;
  for (let word = wordsPerRow; word < words.length && side > 1; word++) {
    if (words[word] !== words[word - wordsPerRow]) side = greatestCommonDivisor(side, Math.floor(word / wordsPerRow));
  }
  const population = cells.population();
  // A single 2×2 square is more likely a block.
  if (side === 1 || population <= 4 || population === cells.width * cells.height) return;
  const smaller: Size = { width: cells.width / side, height: cells.height / side };
  metadata.warn(
    `Each pixel was read as a cell, but the picture may be a ${formatSize(smaller)} board at ${formatCount(side)} ` +
      'pixels a cell. If so, scale it down first.',
  );
}
