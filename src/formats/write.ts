import { checkOptions, wrongArgument } from '../core/arguments.ts';
import type { Board } from '../core/board.ts';
import { CONWAY, fillsEmptySpace, isSameRule } from '../core/rule.ts';
import { Breather, type TaskOptions } from '../core/task.ts';
import { writeNpy } from './arrays/npy.ts';
import type { Bytes } from './io/bytes.ts';
import { gzip } from './io/compression.ts';
import { writeLife106 } from './lif.ts';
import { writeMacrocell } from './macrocell/write.ts';
import type { Bookmark } from './pattern.ts';
import { B0_WARNING, type Description } from './pattern.ts';
import { writePlaintext } from './plaintext.ts';
import { writeRle } from './rle/write.ts';
import { writeSnapshot } from './snapshot/write.ts';
import { withinFileLimit, writableBoard, writableBookmarks, writableDescription } from './writable.ts';

export const FORMATS_TO_WRITE = ['snapshot', 'rle', 'plaintext', 'life106', 'macrocell', 'npy'] as const;
export type WritableFormat = (typeof FORMATS_TO_WRITE)[number];

export interface WriteOptions extends TaskOptions {
  readonly description?: Partial<Description>;
  /** Only a snapshot keeps them. */
  readonly bookmarks?: readonly Bookmark[];
  readonly gzip?: boolean;
}

interface FormatWriter {
  readonly label: string;
  readonly extension: string;
  write(
    board: Board,
    description: Description,
    task: TaskOptions,
    bookmarks: readonly Bookmark[],
  ): AsyncIterable<Bytes>;
}

export const WRITABLE_FORMATS: Readonly<Record<WritableFormat, FormatWriter>> = {
  snapshot: { label: 'Snapshot', extension: '.json', write: writeSnapshot },
  rle: { label: 'RLE', extension: '.rle', write: writeRle },
  plaintext: { label: 'Plaintext', extension: '.cells', write: writePlaintext },
  life106: { label: 'Life 1.06', extension: '.lif', write: writeLife106 },
  macrocell: { label: 'Macrocell', extension: '.mc', write: writeMacrocell },
  npy: { label: 'NumPy array', extension: '.npy', write: writeNpy },
};

/**
 * The bytes of a file, in pieces, so that no board is too large. The board must not change meanwhile. What would not
 * open again is an InputError, which comes before the first piece unless only the writing can show it.
 */
export async function* writeBoard(
  board: Board,
  format: WritableFormat,
  options: WriteOptions = {},
): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const writable = await writableBoard(board);
  if (!FORMATS_TO_WRITE.includes(format))
    throw wrongArgument('The format', `one of ${FORMATS_TO_WRITE.join(', ')}`, format);
  checkOptions(options);
  const { signal, onProgress } = options;
  const description = writableDescription(options.description ?? {});
  const bookmarks = writableBookmarks(options.bookmarks ?? []);
  const breather = new Breather({ signal });
  const plain = withinFileLimit(
    WRITABLE_FORMATS[format].write(writable, description, { signal, onProgress }, bookmarks),
  );
  for await (const bytes of options.gzip ? gzip(plain, { signal }) : plain) {
    await breather.breathe();
    if (bytes.length > 0) yield bytes;
  }
}

/** The format that a name such as `board.rle.gz` asks for, or null if it is none of ours. */
export function formatOfFileName(name: string): { format: WritableFormat; gzip: boolean } | null {
  const lower = name.toLowerCase();
  const isGzipped = lower.endsWith('.gz');
  const format = FORMATS_TO_WRITE.find((each) =>
    lower.endsWith(WRITABLE_FORMATS[each].extension + (isGzipped ? '.gz' : '')),
  );
  return format ? { format, gzip: isGzipped } : null;
}

/** What someone who saves this board in this format should be told. */
export function saveWarnings(
  { rule, generation }: Pick<Board, 'rule' | 'generation'>,
  format: WritableFormat,
): string[] {
  const warnings: string[] = [];
  if (format === 'plaintext') {
    const ruleNote = isSameRule(rule, CONWAY)
      ? ''
      : ` Its rule is only a comment, so Golly will run it as ${CONWAY.name}.`;
    warnings.push(`Plaintext keeps the cells, but not their place, the board's size or the generation.${ruleNote}`);
  } else if (format === 'npy') {
    if (!isSameRule(rule, CONWAY))
      warnings.push(`A NumPy array does not keep the rule, so it will open under ${CONWAY.name}.`);
  } else if (format !== 'snapshot' && fillsEmptySpace(rule)) warnings.push(B0_WARNING);
  if (format === 'life106' && generation > 0) warnings.push('Life 1.06 does not keep the generation.');
  return warnings;
}
