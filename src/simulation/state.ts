import type { Engine } from '../core/engine.ts';
import type { Size } from '../core/geometry.ts';
import type { Rule } from '../core/rule.ts';
import type { Soup } from '../core/soup.ts';
import type { Description } from '../formats/pattern.ts';

export interface TaskState {
  readonly label: string;
  /** From 0 to 1. */
  readonly progress: number;
}

export interface RunState {
  readonly isRunning: boolean;
  /** How far a run of a set length has come, in generations. Null when paused, or running until paused. */
  readonly run: { readonly done: number; readonly total: number } | null;
  /** The generations a second that are asked for; Infinity is as fast as the device goes. */
  readonly speed: number;
  /** Past the highest speed, the generations that each frame is to go on, in a jump if that pays. Otherwise null. */
  readonly generationsPerFrame: number | null;
  /** The generations a second that are reached; 0 when paused. */
  readonly generationsPerSecond: number;
}

export interface HistoryState {
  /** The first and last generations of this board's timeline. */
  readonly earliest: number;
  readonly latest: number;
  /** What Undo would take back and Redo bring back; null where there is nothing. */
  readonly undoLabel: string | null;
  readonly redoLabel: string | null;
  /** Whether history can rebuild the present board. If not, it can be neither autosaved nor recovered. */
  readonly holdsBoard: boolean;
  readonly bytes: number;
  readonly budget: number;
}

/** How a board began. Every board has an object of its own, so it also tells one board from another. */
export interface Origin {
  /** The fragment of the address that gave the board; empty if none did. */
  readonly link: string;
  /** Whether its cells are the user's own, as a file's are, and cannot be had again from a seed, a scene or a link. */
  readonly isLoaded: boolean;
  /** Whether it is a pattern from the infinite plane, on a torus that the pattern did not ask for. */
  readonly isFromPlane: boolean;
}

/**
 * The stretch of a board's life from one action to the next. An era and a generation name one exact board, whatever
 * was undone or redone in between, so whatever is learnt about a board can be filed under its era and never go stale.
 */
export interface Era {
  /** The generation at which the action was made. Generations before it belong to `before`. */
  readonly start: number;
  /** Null for the first era of a board. */
  readonly before: Era | null;
}

/** Jumps have left out generations between these two. */
export interface Skipped {
  readonly from: number;
  readonly to: number;
}

/** What history will not be able to do for an action, or an Undo, that is about to be carried out. */
export interface Risk {
  readonly label: string;
  /** The present board cannot be brought back afterwards. */
  readonly cannotBeUndone: boolean;
  /** The new board is too large for history, so it cannot be stepped back, autosaved or recovered. */
  readonly cannotBeKept: boolean;
}

export interface SimulationState extends Size, RunState {
  /** Replaced by loads, resizes and going back. Subscribers hear of the new one before the old one is disposed. */
  readonly engine: Engine;
  readonly rule: Rule;
  readonly description: Description | null;
  readonly generation: number;
  /** The population of `generation`; null while it has not been counted, which takes a while on a huge board. */
  readonly population: number | null;
  /** Grows whenever the board changes other than by stepping forward. */
  readonly revision: number;
  readonly era: Era;
  readonly origin: Origin;
  /** The soup that gives this board after `generation` steps, as long as nothing else has touched it. */
  readonly recipe: Soup | null;

  /** Whether the run, or the move through history, that is under way goes by jumps. */
  readonly isJumping: boolean;
  /** How far such a move has come; null if there is none. `generation` changes only at its end. */
  readonly generationOnWay: number | null;
  /** From the first jump on the way to this board to the last. */
  readonly skipped: Skipped | null;

  /** Work that has gone on long enough to deserve a progress bar. */
  readonly task: TaskState | null;
  /** The GPU has gone or is distrusted, and `engine` with it. Nothing but `recover` works meanwhile. */
  readonly isLost: boolean;
  readonly history: HistoryState;
}

export type StateListener = (state: SimulationState, previous: SimulationState) => void;
