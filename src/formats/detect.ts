/** Finds the pattern in a text that may have a title, prose or forum markup round it. */
import { InputError } from '../core/errors.ts';
import { findNamedRule } from '../core/rules/presets.ts';
import type { TaskOptions } from '../core/task.ts';
import { formatBytes, quote } from '../core/text.ts';
import { APGCODE } from './apgcode.ts';
import { readLines, type TextLine } from './io/lines.ts';
import type { ReadText } from './io/text-file.ts';
import { COORDINATES } from './lif.ts';
import { MAX_COMMENT_LENGTH, MAX_LINE_LENGTH } from './limits.ts';
import type { PatternFormat } from './pattern.ts';
import { looksLikeRow } from './plaintext.ts';
import type { ReaderInput } from './reader.ts';
import { isRleHeader } from './rle/header.ts';

type DetectedFormat = Pick<ReaderInput, 'start' | 'preamble'> & { readonly format: PatternFormat };

/** After a line that looks like cells, we look this far for a header. If there is one, that line was only prose. */
const HEADER_SEARCH_LENGTH = 2 ** 16;
/** Only this much of a line's start is looked at. */
const JUDGED_LENGTH = 2000;

/** Takes a header if there is one, else the first line that looks like cells, else an apgcode (prose often has one). */
export async function detectFormat(readText: ReadText, { signal }: TaskOptions): Promise<DetectedFormat> {
  const comments: TextLine[] = [];
  let commentLength = 0;
  let firstText: string | undefined;

  /**
   * Keeps twice the comments that a description holds, so that the description overflows and warns. Past that, it
   * keeps only `#R` and `#P` lines, which change the board.
   */
  const keep = (line: TextLine): void => {
    const mayMatter = /^#[rp]\s/i.test(line.text) && comments.length < MAX_COMMENT_LENGTH;
    if (commentLength <= 2 * MAX_COMMENT_LENGTH || mayMatter) comments.push(line);
    commentLength += line.text.length + 1;
  };

  let best: DetectedFormat | undefined;
  for await (const lines of readLines(readText(0, { signal }))) {
    for (const line of lines) {
      if (line.text !== '') {
        const text = line.text.slice(0, JUDGED_LENGTH);
        firstText ??= text;
        const declared = formatDeclaredBy(text);
        if (declared) return { format: declared, start: line, preamble: comments };

        const rule = labelledRule(text);
        if (rule) keep({ ...line, text: `#R ${rule}` });
        else if (/^[#!]/.test(text)) keep(line);
        else if (!best || best.format === 'apgcode') {
          const format = formatOfCells(text, comments.at(-1)) ?? (!best && APGCODE.test(text) ? 'apgcode' : null);
          if (format) best = { format, start: line, preamble: [...comments] };
        }
      }
      const end = line.offset + line.raw.length;
      if (best && end > best.start.offset + HEADER_SEARCH_LENGTH) return best;
      if (!best && end > MAX_LINE_LENGTH) {
        throw new InputError(`No pattern starts within the limit of ${formatBytes(MAX_LINE_LENGTH)} of text.`);
      }
    }
  }
  if (best) return best;
  if (firstText === undefined) throw new InputError('The file is empty.');
  throw new InputError(
    `No pattern was found in the text that starts with ${quote(firstText)}. A pattern is RLE, such as bo$2bo$3o! for ` +
      'a glider, or plaintext, Life 1.05 or 1.06, macrocell, an apgcode or a snapshot.',
  );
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
