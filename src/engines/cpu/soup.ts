import { Bitmap, CELLS_PER_WORD } from '../../core/bitmap.ts';
import { gridUnder, type Rect, translate } from '../../core/geometry.ts';
import { GOLDEN_STEP, mix } from '../../core/mix.ts';
import { type Soup, soupThreshold } from '../../core/soup.ts';

/** What `isAliveInSoup` says of the cells of an area, worked out for 32 at a time. */
export function soupCells({ density, seed }: Soup, area: Rect): Bitmap {
  const { x: firstColumn, width: columns } = gridUnder(area, { width: CELLS_PER_WORD, height: 1 });
  const cells = new Bitmap(columns * CELLS_PER_WORD, area.height);
  const columnKeys = Int32Array.from({ length: columns }, (_, column) => mix(mix(~seed) + firstColumn + column));
  const threshold = soupThreshold(density) | 0;
  for (let row = 0, index = 0; row < area.height; row++) {
    const rowKey = mix(mix(seed) + area.y + row);
    for (let column = 0; column < columns; column++, index++) {
      cells.words[index] = density === 1 ? -1 : drawWord(mix(rowKey ^ (columnKeys[column] ?? 0)) | 0, threshold);
    }
  }
  return cells.width === area.width ? cells : cells.crop(translate(area, -firstColumn * CELLS_PER_WORD, -area.y));
}

/** Each round draws one more binary digit of every cell's random number, and so settles half of the cells left. */
function drawWord(wordKey: number, threshold: number): number {
  let alive = 0;
  let key = wordKey;
  for (let undecided = -1, digitsLeft = threshold; undecided !== 0 && digitsLeft !== 0; digitsLeft <<= 1) {
    key = (key + GOLDEN_STEP) | 0;
    const thresholdDigit = digitsLeft >> 31;
    const differs = mix(key) ^ thresholdDigit;
    alive |= undecided & differs & thresholdDigit;
    undecided &= ~differs;
  }
  return alive;
}
