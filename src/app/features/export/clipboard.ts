import { DeviceError, InputError } from '../../../core/errors.ts';
import type { Size } from '../../../core/geometry.ts';
import { formatCount, formatSize } from '../../../core/text.ts';
import { copyBlob } from '../../services/system-clipboard.ts';

/** The browser unpacks a copied picture to four bytes a pixel. */
const MOST_PIXELS = 2 ** 26;
const ADVICE = 'Export the PNG as a file instead.';

export function checkFitsClipboard(picture: Size): void {
  if (picture.width * picture.height <= MOST_PIXELS) return;
  const limit = `${formatCount(MOST_PIXELS)} pixels`;
  throw new InputError(
    `A picture of ${formatSize(picture)} pixels is past the clipboard's limit of ${limit}. ${ADVICE}`,
  );
}

/** Call it straight from a click: Safari allows the write only then, though the picture may follow later. */
export async function copyPng(makePng: () => Promise<Blob>): Promise<void> {
  if (typeof ClipboardItem === 'undefined') throw new DeviceError(`This browser cannot copy pictures here. ${ADVICE}`);
  const isCopied = await copyBlob('image/png', makePng());
  if (!isCopied) throw new DeviceError(`The browser did not allow the picture to be copied. ${ADVICE}`);
}
