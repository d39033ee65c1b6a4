import { checkOptions, isGiven, wrongArgument } from '../core/arguments.ts';
import type { Patch } from '../core/board.ts';
import { checkRule, MAX_SIDE } from '../core/checks.ts';
import { InputError } from '../core/errors.ts';
import { translate } from '../core/geometry.ts';
import { CONWAY, fillsEmptySpace, type Rule } from '../core/rule.ts';
import { Breather, type TaskOptions } from '../core/task.ts';
import { formatBytes, formatCount, formatSize } from '../core/text.ts';
import { readApgcode } from './apgcode.ts';
import { readJsonRows } from './arrays/json-rows.ts';
import { readNpy } from './arrays/npy.ts';
import { readPbm } from './arrays/pbm.ts';
import { detectFormat } from './detect.ts';
import { readGrid } from './grid/read.ts';
import type { Bytes } from './io/bytes.ts';
import { holdFile, readHead } from './io/file.ts';
import { openText } from './io/text-file.ts';
import { readLif } from './lif.ts';
import { checkLimit, MAX_COMMENT_LENGTH, MAX_POPULATION } from './limits.ts';
import { readMacrocell } from './macrocell/read.ts';
import { readMcell } from './mcell.ts';
import { Metadata } from './metadata.ts';
import { B0_WARNING, type BinaryFormat, ORIGIN, type Pattern, type PatternFormat, type TextFormat } from './pattern.ts';
import type { BinaryInput, FileCells, ReaderInput } from './reader.ts';
import { readRle } from './rle/read.ts';
import { binaryFormatOf } from './signatures.ts';
import { readSnapshot } from './snapshot/read.ts';

export interface ReadOptions extends TaskOptions {
  /** Replaces the file's rule, even one that would be refused. A surface other than a torus is then ignored. */
  readonly rule?: Rule;
}

type PatternInput = Blob | Uint8Array | ArrayBuffer | string;

const BINARY_READERS: Readonly<Record<BinaryFormat, (input: BinaryInput) => Promise<FileCells>>> = {
  npy: readNpy,
  pbm: readPbm,
  // The decoder is loaded when it is first used.
  png: async (input) => (await import('./arrays/png.ts')).readPng(input),
};

const TEXT_READERS: Readonly<Record<TextFormat, (input: ReaderInput) => Promise<FileCells>>> = {
  snapshot: readSnapshot,
  rle: readRle,
  plaintext: readGrid,
  grid: readGrid,
  json: readJsonRows,
  mcell: readMcell,
  life105: readLif,
  life106: readLif,
  macrocell: readMacrocell,
  apgcode: readApgcode,
};

/**
 * Reads a snapshot or pattern in any format, gzipped or not, recognised by its content. The whole file is checked
 * before this resolves, and what is wrong with it is an InputError.
 */
export async function readPattern(input: PatternInput, options: ReadOptions = {}): Promise<Pattern> {
  // `files.map(readPattern)` passes each file's index here.
  if (typeof options === 'number') return readPattern(input);
  checkOptions(options);
  if (isGiven(options.rule)) checkRule(options.rule);
  const metadata = new Metadata(options.rule);
  const cells = await readCells(await holdFile(toBlob(input), options), metadata, options);
  const { format } = cells;
  const { population, bounds } = cells.tally;
  checkLimit(population, MAX_POPULATION, 'live cells');

  const rule = options.rule ?? metadata.rule ?? CONWAY;
  const offset = population > 0 ? (cells.offset ?? ORIGIN) : ORIGIN;
  return {
    format,
    rule,
    namesRule: Boolean(options.rule ?? metadata.rule),
    generation: metadata.generation,
    torus: metadata.torus,
    bounds: translate(bounds, offset.x, offset.y),
    frame: cells.frame ?? null,
    population,
    description: metadata.description.build(),
    ...(metadata.bookmarks && { bookmarks: metadata.bookmarks }),
    warnings: [...metadata.finishWarnings(), ...commonWarnings(format, rule, metadata, cells)],
    ...(cells.tree && { tree: cells.tree }),
    async *patches(task?: TaskOptions): AsyncGenerator<Patch> {
      checkOptions(task);
      if (Math.max(bounds.width, bounds.height) > MAX_SIDE) {
        throw new InputError(
          `The pattern is ${formatSize(bounds)}, and no board is over ${formatCount(MAX_SIDE)} a side.`,
        );
      }
      const breather = new Breather(task);
      for await (const patch of cells.patches(task)) {
        yield { x: patch.x + offset.x, y: patch.y + offset.y, cells: patch.cells };
        await breather.breathe();
      }
    },
  };
}

async function readCells(
  file: Blob,
  metadata: Metadata,
  task: TaskOptions,
): Promise<FileCells & { format: PatternFormat }> {
  const head = await readHead(file);
  const binary = binaryFormatOf(head);
  if (binary) return { format: binary, ...(await BINARY_READERS[binary]({ file, head, metadata, task })) };
  const readText = openText(file, head);
  const { format, ...found } = await detectFormat(readText, task);
  return { format, ...(await TEXT_READERS[format]({ ...found, readText, metadata, task })) };
}

function toBlob(input: PatternInput): Blob {
  if (input instanceof Blob) return input;
  if (typeof input === 'string' || input instanceof ArrayBuffer) return new Blob([input]);
  if (ArrayBuffer.isView(input)) return new Blob([input as Bytes]);
  throw wrongArgument('The input', 'a Blob, bytes or a string', input);
}

function* commonWarnings(format: PatternFormat, rule: Rule, metadata: Metadata, cells: FileCells): Generator<string> {
  const { tally, dropped } = cells;
  if (dropped > 0 && metadata.torus) {
    const subject = dropped === 1 ? '1 cell lies' : `${formatCount(dropped)} cells lie`;
    yield `${subject} outside the file's own ${formatSize(metadata.torus)} torus and, as in Golly, got dropped.`;
  }
  if (tally.population === 0 && !metadata.torus) yield 'The pattern has no live cells.';
  if (format !== 'snapshot' && fillsEmptySpace(rule)) yield B0_WARNING;
  if (metadata.description.isCut) yield `Comments past the first ${formatBytes(MAX_COMMENT_LENGTH)} were left out.`;
}
