import type { Rgb, Theme } from '../../core/themes.ts';

const FULLEST = 255;
/** A pixel with any life in it starts a third of the way to the live colour, so that a lone glider shows. */
const FAINTEST = 85;

/** Even steps from the dead colour to the live one. */
export function densityPalette({ dead, alive }: Theme): Rgb[] {
  return Array.from({ length: FULLEST + 1 }, (_, shade): Rgb => {
    const blend = (from: number, to: number): number => Math.round(from + ((to - from) * shade) / FULLEST);
    return [blend(dead[0], alive[0]), blend(dead[1], alive[1]), blend(dead[2], alive[2])];
  });
}

/** The square root spreads the low densities at which Life mostly lives. It is fixed, so that frames do not flicker. */
export function shadeOf(liveCells: number, cells: number): number {
  return liveCells === 0 ? 0 : Math.round(FAINTEST + (FULLEST - FAINTEST) * Math.sqrt(liveCells / cells));
}
