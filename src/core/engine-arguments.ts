/** The checks of an engine's arguments that are the same for every engine. */
import { checkKind, checkOptions, checkShape, isGiven, POINT, RECT, SIZE } from './arguments.ts';
import { type Bitmap, checkBitmap, checkWriteMode, type WriteMode } from './bitmap.ts';
import { checkRegion, checkRule, checkWholeNumber } from './checks.ts';
import type { BoardSetup, Engine, FillOptions, StepOptions } from './engine.ts';
import { InputError } from './errors.ts';
import { type Point, type Rect, type Size, wholeRect } from './geometry.ts';
import { formatCount } from './text.ts';

export function checkSetupShape(setup: BoardSetup): void {
  checkShape('The set-up', setup, SIZE, { generation: 'number' });
}

/** `checkSize` throws if the engine cannot hold such a board. */
export function checkSetup(setup: BoardSetup, checkSize: (size: Size) => void): void {
  checkSetupShape(setup);
  checkSize(setup);
  checkGeneration(setup.generation ?? 0);
  if (setup.rule !== undefined) checkRule(setup.rule);
}

export function checkGeneration(generation: number): void {
  checkKind('The generation', generation, 'number');
  checkWholeNumber('The generation', generation);
}

export function checkStep(generations: number, { generation }: Pick<Engine, 'generation'>): void {
  checkKind('The number of generations', generations, 'number');
  if (generation === Number.MAX_SAFE_INTEGER && generations > 0) {
    throw new InputError(
      `No generations can follow ${formatCount(generation)}, which is the last that can be counted.`,
    );
  }
  checkWholeNumber('The number of generations', generations, 0, Number.MAX_SAFE_INTEGER - generation);
}

export function checkStepOptions(options: StepOptions | undefined): void {
  checkOptions(options, { onTurnovers: 'function' });
}

/** The `regionTo…` functions give a copy, since the caller may reuse its object while the call waits for its turn. */
export function regionToRead(region: Rect, board: Size): Rect {
  checkShape('The region', region, RECT);
  checkRegion(region, board);
  const { x, y, width, height } = region;
  return { x, y, width, height };
}

export function regionToWrite(at: Point, cells: Bitmap, mode: WriteMode, board: Size): Rect {
  checkShape('The place', at, POINT);
  checkBitmap(cells);
  checkWriteMode(mode);
  return regionToRead({ ...wholeRect(cells), x: at.x, y: at.y }, board);
}

export function regionToFill(options: FillOptions, board: Size): Rect {
  checkOptions(options);
  return isGiven(options.region) ? regionToRead(options.region, board) : wholeRect(board);
}
