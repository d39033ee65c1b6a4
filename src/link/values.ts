/** Reads and writes the values of a link's fields. */
import { checkBoardSize } from '../core/checks.ts';
import { hexOfColor, parseHexColor } from '../core/colors.ts';
import { InputError } from '../core/errors.ts';
import type { Rect, Size } from '../core/geometry.ts';
import { parseSize, parseWholeNumber } from '../core/numbers.ts';
import { quote } from '../core/text.ts';
import type { Rgb } from '../core/themes.ts';
import type { RunState } from '../simulation/state.ts';
import type { CameraPose } from '../view/camera.ts';
import { COLORINGS, type Coloring } from '../view/display.ts';
import type { TorusPose } from '../view/torus-pose.ts';

export interface Codec<Value> {
  parse(text: string): Value;
  format(value: Value): string;
}

export type Pace = Pick<RunState, 'speed' | 'generationsPerFrame'>;
/** True leaves the turn to the viewer. */
export type TorusTurn = Omit<TorusPose, 'frame'> | true;

const MOST_GENERATIONS_PER_FRAME = 2 ** 30;
const PER_FRAME = /\/frame$/i;

export const SIZE: Codec<Size> = {
  parse(text: string): Size {
    const size = parseSize(text);
    checkBoardSize(size);
    return size;
  },
  format: ({ width, height }) => `${width}x${height}`,
};

export const SPEED: Codec<Pace> = {
  parse(text: string): Pace {
    if (/^max$/i.test(text)) return { speed: Infinity, generationsPerFrame: null };
    if (!PER_FRAME.test(text)) return { speed: parseWholeNumber('The speed', text, 1), generationsPerFrame: null };
    const count = parseWholeNumber('The speed', text.replace(PER_FRAME, ''), 1, MOST_GENERATIONS_PER_FRAME);
    return { speed: Infinity, generationsPerFrame: count };
  },
  format({ speed, generationsPerFrame }: Pace): string {
    if (generationsPerFrame !== null) return `${generationsPerFrame}/frame`;
    return Number.isFinite(speed) ? String(speed) : 'max';
  },
};

export const COLORING: Codec<Coloring> = {
  parse(text: string): Coloring {
    const coloring = COLORINGS.find((known) => known === text.trim().toLowerCase());
    if (coloring) return coloring;
    throw new InputError(`There is no colouring called ${quote(text)}. The colourings are ${COLORINGS.join(', ')}.`);
  },
  format: String,
};

export const COLOR: Codec<Rgb> = { parse: parseHexColor, format: (color) => hexOfColor(color).slice(1) };

export const VIEW: Codec<CameraPose> = {
  parse(text: string): CameraPose {
    const [x = 0, y = 0, zoom = 0] = numbersIn(text, 3);
    if (zoom > 0) return { x, y, zoom };
    throw new InputError(`The view must be x, y and pixels a cell, such as 120,80,4, not ${quote(text)}.`);
  },
  format: ({ x, y, zoom }) => [+x.toFixed(3), +y.toFixed(3), +zoom.toPrecision(5)].join(),
};

export const AREA: Codec<Rect> = {
  parse(text: string): Rect {
    const [x = 0, y = 0, width = 0, height = 0] = numbersIn(text, 4);
    if (width > 0 && height > 0) return { x, y, width, height };
    throw new InputError(`The area must be x, y, width and height, such as 10,10,80,60, not ${quote(text)}.`);
  },
  format: ({ x, y, width, height }) => [x, y, width, height].map((cells) => +cells.toFixed(3)).join(),
};

export const TORUS: Codec<TorusTurn> = {
  parse(text: string): TorusTurn {
    if (text === '') return true;
    const [x = -1, y = -1, degrees = 0] = numbersIn(text, 3);
    const isOnBoard = [x, y].every((share) => share >= 0 && share <= 1);
    if (isOnBoard && Math.abs(degrees) <= 90) return { front: { x, y }, tilt: (degrees * Math.PI) / 180 };
    throw new InputError(
      `"torus" takes no value, or two shares of the board and a tilt, such as 0.5,0.1,45, not ${quote(text)}.`,
    );
  },
  format(turn: TorusTurn): string {
    if (turn === true) return '';
    const { front, tilt } = turn;
    return [+front.x.toFixed(5), +front.y.toFixed(5), +((tilt * 180) / Math.PI).toFixed(2)].join();
  },
};

export const CELLS: Codec<string> = {
  parse(text: string): string {
    const runs = text.replace(/!$/, '');
    const stray = /[^\dbo$]/.exec(runs);
    if (stray) throw new InputError(`The cells may hold only digits, b, o and $, not ${quote(stray[0])}.`);
    return runs;
  },
  format: String,
};

export function flag(name: string): Codec<boolean> {
  return {
    parse(text: string): boolean {
      if (/^(1|true|yes|)$/i.test(text)) return true;
      if (/^(0|false|no)$/i.test(text)) return false;
      throw new InputError(`"${name}" needs no value, and cannot be ${quote(text)}.`);
    },
    format: (isOn) => (isOn ? '' : '0'),
  };
}

/** None, unless the text is just so many numbers between commas. */
function numbersIn(text: string, count: number): number[] {
  const numbers = text.split(',').map((part) => (part.trim() === '' ? Number.NaN : Number(part)));
  return numbers.length === count && numbers.every((number) => Math.abs(number) < 2 ** 32) ? numbers : [];
}
