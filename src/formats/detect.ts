/** Finds the pattern in a text that may have a title, prose or forum markup round it. */
import { InputError } from '../core/errors.ts';
import { findNamedRule } from '../core/rules/presets.ts';
import type { TaskOptions } from '../core/task.ts';
import { formatBytes } from '../core/text.ts';
import { APGCODE } from './apgcode.ts';
import { readLines, type TextLine } from './io/lines.ts';
import type { TextFile } from './io/text-file.ts';
import { COORDINATES } from './lif.ts';
import { MAX_COMMENT_LENGTH, MAX_LINE_LENGTH } from './limits.ts';
import type { PatternFormat } from './pattern.ts';
import { looksLikeRow } from './plaintext.ts';
import { isRleHeader } from './rle/header.ts';

export interface DetectedFormat {
  readonly format: PatternFormat;
  readonly start: TextLine;
  readonly preamble: readonly TextLine[];
}

/** After a line that looks like cells, we look this far for a header. If there is one, that line was only prose. */
const HEADER_SEARCH_LENGTH = 2 ** 16;
/** Only this much of a line's start is looked at. */
const JUDGED_LENGTH = 2000;

export async function detectFormat(file: TextFile, task: TaskOptions): Promise<DetectedFormat> {
  const search = new FormatSearch();
  for await (const lines of readLines(file.chunks(0, { signal: task.signal }))) {
    for (const line of lines) {
      const found = search.consider(line);
      if (found) return found;
    }
  }
  return search.finish();
}

/** Takes a header if there is one, else the first line that looks like cells, else an apgcode (prose often has one). */
class FormatSearch {
  readonly #comments: TextLine[] = [];
  #commentLength = 0;
  #firstCells: DetectedFormat | null = null;
  #firstApgcode: DetectedFormat | null = null;
  #isBlank = true;

  /** Gives the answer once there is no need to look further. */
  consider(line: TextLine): DetectedFormat | null {
    const declared = line.text === '' ? null : this.#judge(line);
    const best = this.#firstCells ?? this.#firstApgcode;
    const end = line.offset + line.raw.length;
    if (!declared && !best && end > MAX_LINE_LENGTH) {
      throw new InputError(`No pattern starts within the limit of ${formatBytes(MAX_LINE_LENGTH)} of text.`);
    }
    return declared ?? (best && end > best.start.offset + HEADER_SEARCH_LENGTH ? best : null);
  }

  finish(): DetectedFormat {
    const best = this.#firstCells ?? this.#firstApgcode;
    if (best) return best;
    if (this.#isBlank) throw new InputError('The file is empty.');
    throw new InputError(
      'No pattern was found: nothing from line 1 on is RLE, plaintext, Life 1.05 or 1.06, macrocell, ' +
        'an apgcode or a snapshot.',
    );
  }

  #judge(line: TextLine): DetectedFormat | null {
    const detection = (format: PatternFormat): DetectedFormat => ({
      format,
      start: line,
      preamble: [...this.#comments],
    });
    const text = line.text.slice(0, JUDGED_LENGTH);
    this.#isBlank = false;
    const declared = formatDeclaredBy(text);
    if (declared) return detection(declared);

    const rule = labelledRule(text);
    if (rule) this.#keep({ ...line, text: `#R ${rule}` });
    else if (/^[#!]/.test(text)) this.#keep(line);
    else if (!this.#firstCells) {
      const format = formatOfCells(text, this.#comments.at(-1));
      if (format) this.#firstCells = detection(format);
      else if (APGCODE.test(text)) this.#firstApgcode ??= detection('apgcode');
    }
    return null;
  }

  /**
   * Keeps twice the comments that a description holds, so that the description overflows and warns. Past that, it
   * keeps only `#R` and `#P` lines, which change the board.
   */
  #keep(line: TextLine): void {
    const mayMatter = /^#[rp]\s/i.test(line.text) && this.#comments.length < MAX_COMMENT_LENGTH;
    if (this.#commentLength <= 2 * MAX_COMMENT_LENGTH || mayMatter) this.#comments.push(line);
    this.#commentLength += line.text.length + 1;
  }
}

/** The rule in `Rule: B36/S23`, as a title or a plaintext comment may give it. */
function labelledRule(text: string): string | undefined {
  const rule = /^!?rule\s*:\s*(\S+)$/i.exec(text)?.[1];
  return rule && (/^[bs\d]?[\d/]|^MAP/i.test(rule) || findNamedRule(rule)) ? rule : undefined;
}

function formatDeclaredBy(text: string): PatternFormat | null {
  if (/^\{\s*("|$)/.test(text)) return 'snapshot';
  if (/^\[M2\]/i.test(text)) return 'macrocell';
  if (/^#\s*Life\s*1\.05/i.test(text)) return 'life105';
  if (/^#\s*Life\s*1\.06/i.test(text)) return 'life106';
  return !/^[#!]/.test(text) && isRleHeader(text) ? 'rle' : null;
}

/** The format whose cells a line resembles. It is loose, so that a typing slip gets an error and is not skipped. */
function formatOfCells(text: string, lastComment: TextLine | undefined): PatternFormat | null {
  if (COORDINATES.test(text)) return 'life106';
  if (looksLikeRuns(text)) return 'rle';
  if (!looksLikeRow(text)) return null;
  return /^#P\s/i.test(lastComment?.text ?? '') ? 'life105' : 'plaintext';
}

function looksLikeRuns(text: string): boolean {
  const runs = (text.split('!')[0] ?? '').replace(/\s/g, '');
  if (/^[\dbo]+$/i.test(runs)) return /\d[bo]/i.test(runs) || (/^[bo]+!/.test(text) && runs.includes('o'));
  const usual = runs.replace(/[^\dboBOA.$]/g, '');
  return /[\dboA.]\$|\$\d*[boA.]/i.test(usual) && /[boA.]/i.test(usual) && usual.length >= 0.75 * runs.length;
}
