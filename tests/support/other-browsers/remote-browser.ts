import type { Point } from '../../../src/core/geometry.ts';

/** How long a browser may take over anything, on a software driver on a busy machine. */
export const PATIENCE_MS = 90_000;

/**
 * One tab of a browser that Playwright cannot drive. No one client drives both: Firefox speaks WebDriver BiDi, and
 * classic WebDriver only through geckodriver, which Debian lacks; WebKit speaks the classic kind.
 */
export interface RemoteBrowser {
  goTo(url: string): Promise<unknown>;
  reload(): Promise<unknown>;
  evaluate<Result>(script: (...args) => Result, ...args: unknown[]): Promise<Awaited<Result>>;
  /** With the mouse, at a point of the window. */
  click(point: Point): Promise<unknown>;
  /** With the keyboard, in place of all that the focused field holds. */
  retype(text: string): Promise<unknown>;
  /** Answers the page's file picker. */
  chooseFile(path: string): Promise<unknown>;
  /** A PNG. */
  screenshot(): Promise<Uint8Array>;
  close(): Promise<unknown>;
}
