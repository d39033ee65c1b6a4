/** Tells the files that are not read as text by their first bytes. */
import { isomorphicDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '../core/errors.ts';
import type { Bytes } from './io/bytes.ts';
import type { BinaryFormat } from './pattern.ts';

/** Netpbm: a kind, a width and a height, with blanks and comments between them. "P2" alone may be a title. */
export const NETPBM_HEADER =
  /^(?:\xef\xbb\xbf)?\s*P([1-6])(?:\s|#[^\r\n]*[\r\n])+(\d+)(?:\s|#[^\r\n]*[\r\n])+(\d+)(?:#[^\r\n]*)?(?:\s|$)/;
const HEADER_BYTES = 2 ** 16;
const SAVE_AS_PNG = 'Save it as a PNG in two colours';

const REFUSED: readonly (readonly [signature: string, kind: string])[] = [
  ['PK\x03\x04', 'a ZIP archive. Unpack it and open what is inside. Save a spreadsheet as CSV, and an .npz as .npy'],
  ['\xd0\xcf\x11\xe0', 'an Office document. Save it as CSV or as plain text'],
  ['\x1f\x8b', 'gzipped twice. Unpack it once'],
  ['\x89HDF', 'HDF5 data. Save the array as .npy'],
  ['MATLAB 5.0 MAT-file', 'MATLAB data. Save the array as CSV'],
  ['GIF8', `a GIF picture. ${SAVE_AS_PNG}`],
  ['II*\0', `a TIFF picture. ${SAVE_AS_PNG}`],
  ['MM\0*', `a TIFF picture. ${SAVE_AS_PNG}`],
  ['\xff\xd8\xff', 'a JPEG picture, whose pixels are not exact enough to be cells'],
  ['%PDF', 'a PDF document, not a pattern'],
  ['{\\rtf', 'rich text. Save it again as plain text'],
];

/** A file's first bytes, each as one character. */
export function headerText(head: Bytes): string {
  return isomorphicDecode(head.subarray(0, HEADER_BYTES));
}

/** Gives null for text, and refuses by name what is neither text nor a format of ours. */
export function binaryFormatOf(head: Bytes): BinaryFormat | null {
  const start = headerText(head);
  if (start.startsWith('\x89PNG')) return 'png';
  if (start.startsWith('\x93NUMPY')) return 'npy';
  const [header = '', kindOfHeader] = NETPBM_HEADER.exec(start) ?? [];
  // "P2" may also be a period, above a list of cells.
  const netpbmKind = /#\s*Life 1/i.test(header) ? undefined : kindOfHeader;
  if (netpbmKind === '1' || netpbmKind === '4') return 'pbm';

  const kind = netpbmKind ? `a PGM or PPM picture. ${SAVE_AS_PNG}, or as PBM` : refusedKind(start);
  if (kind) throw new InputError(`The file is ${kind}.`);
  return null;
}

function refusedKind(start: string): string | undefined {
  if (start.startsWith('BM') && start.startsWith('\0\0\0\0', 6)) return `a BMP picture. ${SAVE_AS_PNG}`;
  if (start.startsWith('RIFF') && start.startsWith('WEBP', 8)) return `a WebP picture. ${SAVE_AS_PNG}`;
  if (start.startsWith('\x80') && start.charCodeAt(1) <= 5) return 'a Python pickle. Save the array as .npy';
  return REFUSED.find(([signature]) => start.startsWith(signature))?.[1];
}
