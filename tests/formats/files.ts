import { gzipSync } from 'node:zlib';
import { Bitmap } from '../../src/core/bitmap.ts';
import { readInBands } from '../../src/core/board.ts';
import { CONWAY } from '../../src/core/rule.ts';
import { patchesAt, placePattern } from '../../src/formats/place.ts';
import { readPattern } from '../../src/formats/read.ts';
import { writeBoard } from '../../src/formats/write.ts';

export const GLIDER_ROWS = ['.O.', '..O', 'OOO'];

export function boardOf(cells: Bitmap, rule = CONWAY, generation = 0) {
  const { width, height } = cells;
  return {
    width,
    height,
    rule,
    generation,
    bands: (task) => readInBands(cells, async (band) => cells.crop(band), task),
  };
}

export async function bytesOf(board, format, options = {}) {
  const parts = [];
  for await (const part of writeBoard(board, format, options)) parts.push(part);
  return Buffer.concat(parts);
}

export async function textOf(board, format, options = {}) {
  return (await bytesOf(board, format, options)).toString();
}

export function read(content, options = {}) {
  return readPattern(new Blob([content]), options);
}

/** The board that opening the pattern gives. It draws with `xor`, so patches that overlap would show. */
export async function placed(pattern, size = pattern.torus, at = placePattern(pattern, size).area) {
  const board = new Bitmap(size.width, size.height);
  for await (const patch of patchesAt(pattern, at)) board.write(patch, patch.cells, 'xor');
  return board;
}

/** The box round the live cells. */
export async function boxOf(pattern) {
  return placed(pattern, pattern.bounds, { x: 0, y: 0 });
}

export async function rowsOf(content, options = {}) {
  return (await boxOf(await read(content, options))).toRows();
}

/** All that a file gives, in a form that can be compared. */
export async function summaryOf(content) {
  const pattern = await read(content);
  const { patches, tree, ...facts } = pattern;
  return { ...facts, rows: (await boxOf(pattern)).toRows() };
}

const eachLine = (change) => (text) => text.split('\n').map(change).join('\n');
const utf16 = (text) => Buffer.from(text, 'utf16le');

export const WAYS_TO_SAVE = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'CR CR LF': (text) => text.replaceAll('\n', '\r\r\n'),
  'mixed line ends': (text) => text.replace('\n', '\r').replace('\n', '\r\n'),
  'no last line end': (text) => text.trimEnd(),
  'a byte-order mark': (text) => `\ufeff${text}`,
  'UTF-16LE': (text) => utf16(`\ufeff${text}`),
  'UTF-16BE': (text) => utf16(`\ufeff${text}`).swap16(),
  'UTF-16 without a mark': utf16,
  'Latin-1': (text) => Buffer.from(text, 'latin1'),
  gzip: (text) => gzipSync(text),
  'gzipped UTF-16': (text) => gzipSync(utf16(`\ufeff${text}`)),
  'blank lines round it': (text) => `\n \n${text}\n\t\n`,
  indentation: eachLine((line) => `\t  ${line}`),
  'trailing blanks': eachLine((line) => `${line} \u00a0\u200b`),
  'a DOS end mark': (text) => `${text}\x1a`,
  'a Markdown fence': (text) => `\`\`\`text\n${text}\`\`\`\n`,
  'forum tags': (text) => `[code]${text.trimEnd()}[/code]`,
  'quotation marks of an email': (text) => (text.startsWith('{') ? text : eachLine((line) => `> ${line}`)(text)),
  'a title': (text) => `My glider\n=========\n\n${text}`,
  'prose round it': (text) =>
    `I found this at x = 5, y = 7 in 2019. It is xq4_153:\n\n${text}\nOops... 2 of them, $5 each!\n`,
};
