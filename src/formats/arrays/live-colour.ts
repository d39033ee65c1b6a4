/** Which of a picture's two colours stands for live cells. A colour is one number, 0xRRGGBBAA. */
import { THEMES } from '../../core/themes.ts';

export const TRANSPARENT = 0;
const [WHITE, BLACK] = [toColour(255, 255, 255), toColour(0, 0, 0)];
/** What an array of 0 and 1 gives if it is saved as grey levels. */
const NEARLY_BLACK = toColour(1, 1, 1);
/** A colour with less than this share of the cells is taken for the live ones. */
const MINORITY = 0.4;

export function toColour(red = 0, green = 0, blue = 0, alpha = 255): number {
  return alpha === 0 ? TRANSPARENT : ((red << 24) | (green << 16) | (blue << 8) | alpha) >>> 0;
}

export function nameOfColour(colour: number): string {
  const names: Record<number, string> = { [WHITE]: 'white', [BLACK]: 'black', [TRANSPARENT]: 'transparent' };
  return names[colour] ?? `#${colour.toString(16).padStart(8, '0').replace(/ff$/, '')}`;
}

/**
 * `colours` has one or two, and `secondShare` is the share of the cells that have the second. The live colour may be
 * absent from the picture. A guess comes with a warning.
 */
export function chooseLiveColour(
  colours: readonly number[],
  secondShare: number,
  palette: readonly number[],
  isOurExport: boolean,
): { live?: number; warning?: string } {
  for (const theme of Object.values(THEMES)) {
    const pair = [toColour(...theme.dead), toColour(...theme.alive)];
    // Any program may draw in black and white, either way round.
    const isOurs = pair[0] !== WHITE || isOurExport || palette.join() === pair.join();
    if (isOurs && colours.every((colour) => pair.includes(colour))) return { live: pair[1] };
  }
  const [first = WHITE, second] = colours;
  if (second === undefined) {
    if (first === WHITE || first === TRANSPARENT) return {};
    return { warning: `The whole picture is ${nameOfColour(first)}, which was read as dead cells.` };
  }
  if (colours.includes(TRANSPARENT)) return { live: first === TRANSPARENT ? second : first };
  if (colours.includes(BLACK) && colours.includes(NEARLY_BLACK)) return { live: NEARLY_BLACK };

  const [dark, light] = brightness(first) < brightness(second) ? [first, second] : [second, first];
  const darkShare = dark === second ? secondShare : 1 - secondShare;
  // Ink on paper and the rarer colour agree.
  if (darkShare < MINORITY) return { live: dark };
  const [live, dead] = 1 - darkShare < MINORITY ? [light, dark] : [dark, light];
  const guess = `${nameOfColour(live)} was read as alive and ${nameOfColour(dead)} as dead`;
  return { live, warning: `The picture does not say which colour is alive: ${guess}.` };
}

function brightness(colour: number): number {
  return 2 * (colour >>> 24) + 7 * ((colour >>> 16) & 255) + ((colour >>> 8) & 255);
}
