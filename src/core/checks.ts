import { DeviceError, InputError } from './errors.ts';
import type { Rect, Size } from './geometry.ts';
import { NEIGHBOURHOODS, type Rule } from './rule.ts';
import { formatCount, formatSize } from './text.ts';

/** The longest side of any board. Each engine also has a limit on memory. */
export const MAX_SIDE = 2 ** 20;

/**
 * Bytes of GPU memory for one board: room for 131,072².
 * WebGL cannot tell how much memory there is, and running out loses the context.
 */
export const DEFAULT_MEMORY_LIMIT = 5 * 2 ** 30;

/** How far from the board a region may start. Near 2⁵³, adding one to a coordinate no longer moves it. */
const FARTHEST = 1e15;

export function checkWholeNumber(name: string, value: number, least = 0, most = Number.MAX_SAFE_INTEGER): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  const isOpenEnded = most === Number.MAX_SAFE_INTEGER && !(value > most);
  const range = isOpenEnded ? `${formatCount(least)} or more` : `from ${formatCount(least)} to ${formatCount(most)}`;
  throw new InputError(`${name} must be a whole number, ${range}, not ${value}.`);
}

/** A side too long even to count is told the limit of a board, which helps more than that of a number. */
export function checkSide(name: string, side: number): void {
  checkWholeNumber(name, side, 1, side > Number.MAX_SAFE_INTEGER ? MAX_SIDE : undefined);
}

export function checkBoardSize(size: Size): void {
  checkSide('The width', size.width);
  checkSide('The height', size.height);
  if (Math.max(size.width, size.height) > MAX_SIDE) {
    throw new DeviceError(`A ${formatSize(size)} board is past the limit of ${formatCount(MAX_SIDE)} cells a side.`);
  }
}

/** For callers without types, who are apt to pass the rule's text. */
export function checkRule(rule: Rule): void {
  if (rule?.table?.length === NEIGHBOURHOODS) return;
  throw new InputError("The rule must be an object such as parseRule('B3/S23') gives.");
}

/** A region may start anywhere, since it wraps, but it may not cover a cell twice. */
export function checkRegion(region: Rect, board: Size): void {
  checkWholeNumber("The region's x", region.x, -FARTHEST, FARTHEST);
  checkWholeNumber("The region's y", region.y, -FARTHEST, FARTHEST);
  checkWholeNumber("The region's width", region.width);
  checkWholeNumber("The region's height", region.height);
  if (region.width > board.width || region.height > board.height) {
    throw new InputError(`A region of ${formatSize(region)} does not fit the ${formatSize(board)} board.`);
  }
}
