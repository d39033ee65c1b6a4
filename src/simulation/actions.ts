import type { WriteMode } from '../core/bitmap.ts';
import type { Patch } from '../core/board.ts';
import type { BoardSetup } from '../core/engine.ts';
import type { Rect, Size } from '../core/geometry.ts';
import type { Rule } from '../core/rule.ts';
import type { Soup } from '../core/soup.ts';
import type { TaskOptions } from '../core/task.ts';
import type { Bookmark, Description } from '../formats/pattern.ts';
import type { Origin } from './state.ts';

/** Cells in board coordinates, which wrap. A function streams them, and can take as long as a file does. */
export type PatchSource = Iterable<Patch> | ((task: TaskOptions) => AsyncIterable<Patch>);

/** Writes cells onto the board: a click, part of a stroke, a paste, or a file that is placed. */
export interface StampAction {
  readonly kind: 'stamp';
  readonly patches: PatchSource;
  readonly mode: WriteMode;
  readonly clearFirst?: Rect;
  /** The rule and description of a placed file; left out, the board keeps its own. */
  readonly rule?: Rule;
  readonly description?: Description;
}

/**
 * Replaces the board: a scene, a link, or a file that is opened. The patches go on top of the soup.
 * Unless it says otherwise, a board with patches `isLoaded`.
 */
export interface CreateAction extends Omit<BoardSetup, keyof Size>, Partial<Origin> {
  readonly kind: 'create';
  readonly size: Size;
  readonly description?: Description;
  readonly bookmarks?: readonly Bookmark[];
  readonly soup?: Soup;
  readonly patches?: PatchSource;
}

/** Without a region, `clear` and `randomize` start a new board at generation 0. `resize` keeps the top left. */
export type Action =
  | StampAction
  | CreateAction
  | { readonly kind: 'clear'; readonly region?: Rect }
  | { readonly kind: 'randomize'; readonly soup: Soup; readonly region?: Rect }
  | { readonly kind: 'rule'; readonly rule: Rule }
  | { readonly kind: 'resize'; readonly size: Size };

export interface ActionOptions {
  /** Names the action beside its progress bar and on the Undo button. */
  readonly label?: string;
  /** Any object. Actions in a row that share it, as the parts of a stroke do, are undone together. */
  readonly gesture?: object;
}

export const DEFAULT_LABELS: Record<Action['kind'], string> = {
  stamp: 'Edit',
  create: 'New board',
  clear: 'Clear',
  randomize: 'Randomize',
  rule: 'Rule change',
  resize: 'Resize',
};
