/**
 * Keeps an element's board true to its markup and its place. A board is open while the element is in a page, or a call
 * needs it. Otherwise it is put away as plain data, so that a removed element holds no thread, texture or listener.
 */
import { ContextLostError } from '../core/errors.ts';
import { isCancellation } from '../core/task.ts';
import { checkFits } from '../engines/cpu/layout.ts';
import type { LinkCost } from '../link/cost.ts';
import { DEFAULT_DISPLAY } from '../view/display.ts';
import { prefersReducedMotion } from '../view/motion.ts';
import type { Action } from './actions.ts';
import { Board, type KeptBoard } from './board.ts';
import { admit } from './consent.ts';
import { MEMORY_LIMIT } from './device.ts';
import { Frame } from './frame.ts';
import {
  ATTRIBUTES,
  changedAttributes,
  isSameBoard,
  type Markup,
  markupOf,
  type Settings,
  settingsOf,
} from './markup.ts';
import { planBoard } from './plan.ts';
import { Readiness } from './readiness.ts';

/** One attempt to open a board, and then that board's life. */
interface Session {
  readonly end: AbortController;
  /** It takes input while it is still on its way to its first generation, so that this can be cancelled. */
  board?: Board;
  /** Known once the board is ready. */
  cost?: LinkCost;
}

export class Player {
  readonly #host: HTMLElement;
  readonly #frame: Frame;
  readonly #readiness = new Readiness();
  readonly #mutations = new MutationObserver(() => this.#reconcile());
  /** As it was last acted on. */
  #markup: Markup | null = null;
  #session: Session | null = null;
  #hasFailed = false;
  #kept: KeptBoard | null = null;
  /** Whether the next board is to run; null if its attributes decide. */
  #wasRunning: boolean | null = null;
  /** The attributes that have changed since the board was put away. */
  readonly #missed = new Set<string>();
  #wasCancelled = false;
  #callsUnderWay = 0;

  constructor(host: HTMLElement) {
    this.#host = host;
    this.#frame = new Frame(host, (run) => this.#perform(run));
    this.#mutations.observe(host, {
      attributeFilter: [...ATTRIBUTES],
      characterData: true,
      childList: true,
      subtree: true,
    });
  }

  get ready(): Promise<void> {
    this.#reconcile();
    return this.#readiness.promise;
  }

  get generation(): number {
    return this.#kept?.generation ?? this.#session?.board?.simulation.state.generation ?? 0;
  }

  async call<Result>(work: (board: Board) => Promise<Result>): Promise<Result> {
    this.#callsUnderWay++;
    try {
      for (;;) {
        await this.ready;
        // The markup may have changed in the very moment between.
        if (this.#session?.board && this.#session.cost) return await work(this.#session.board);
      }
    } finally {
      this.#callsUnderWay--;
      if (!this.#host.isConnected) this.#reconcile();
    }
  }

  /** Acts a moment later, when a move has put the element back, and a script has finished setting it up. */
  noteMove(): void {
    if (this.#host.isConnected) this.#frame.adoptStyles();
    queueMicrotask(() => this.#reconcile());
  }

  readonly #afterParsing = (): void => this.#reconcile();

  #reconcile(): void {
    const page = this.#host.ownerDocument;
    // The parser may not have reached the end of the text.
    if (page.readyState === 'loading') {
      page.addEventListener('readystatechange', this.#afterParsing, { once: true });
      if (!this.#session) this.#readiness.renew();
      return;
    }
    this.#mutations.takeRecords();
    const [before, markup] = [this.#markup, markupOf(this.#host)];
    this.#markup = markup;
    if (before && !isSameBoard(before, markup)) this.#forget();
    else if (before) this.#adjust(markup, changedAttributes(before, markup));

    if (!this.#host.isConnected && this.#callsUnderWay === 0) this.#putAway();
    else if (!this.#session && !this.#hasFailed) this.#open(markup);
  }

  #adjust(markup: Markup, changed: readonly string[]): void {
    if (changed.length === 0) return;
    const { board, cost } = this.#session ?? {};
    // Only a GPU draws the 3D view, so the board may have to move to one.
    if (!board || !cost || (changed.includes('torus') && !board.canShowTorus)) {
      this.#putAway();
      this.#hasFailed = false;
      for (const name of changed) this.#missed.add(name);
      if (changed.includes('paused')) this.#wasRunning = null;
      return;
    }
    try {
      const { link } = this.#dress(markup);
      board.adjust(link, changed);
      if (changed.includes('paused')) this.#perform(() => (link.paused ? board.pause() : board.play()));
    } catch (error) {
      this.#fail(error);
    }
  }

  #open(markup: Markup): void {
    const session: Session = { end: new AbortController() };
    const onError = (error: unknown): void => {
      if (this.#session !== session) return;
      this.#wasCancelled = isCancellation(error);
      if (this.#wasCancelled || error instanceof ContextLostError) {
        this.#putAway();
        this.#reconcile();
      } else this.#fail(error);
    };
    this.#session = session;
    this.#readiness.renew();
    this.#frame.showBoard();
    this.#fill(session, markup, onError).catch(onError);
  }

  async #fill(session: Session, markup: Markup, onError: (error: unknown) => void): Promise<void> {
    const { signal } = session.end;
    const { link } = this.#dress(markup);
    const source = this.#kept ?? (await planBoard(markup, link, signal));
    signal.throwIfAborted();
    const { sizes } = source.cost;
    const [size] = sizes;
    for (const each of sizes) checkFits(each, MEMORY_LIMIT);
    const question = admit(source.cost, signal);
    if (this.#wasCancelled) await this.#frame.ask(question ?? 'Opening this board was cancelled.', signal);
    else if (question && !('record' in source)) await this.#frame.ask(question, signal);
    this.#wasCancelled = false;

    const board = await Board.create({ canvas: this.#frame.canvas, size, showsTorus: !!link.torus, onError, signal });
    signal.throwIfAborted();
    session.board = board;
    this.#frame.follow(board);
    this.#frame.setLacksTorus(!!link.torus && !board.canShowTorus);
    if ('record' in source) {
      await board.resume(source, link);
      board.adjust(link, [...this.#missed]);
    } else {
      for (const warning of source.warnings) console.warn(`<torus-life>: ${warning}`);
      await board.begin(source, link);
    }
    signal.throwIfAborted();

    const isCutShort = board.simulation.state.generation < (link.generation ?? 0);
    if (this.#wasRunning ?? !(link.paused || isCutShort || prefersReducedMotion())) board.simulation.run();
    session.cost = source.cost;
    this.#kept = this.#wasRunning = null;
    this.#missed.clear();
    this.#readiness.resolve();
  }

  #dress(markup: Markup): Settings {
    const settings = settingsOf(markup);
    this.#frame.setTheme(settings.link.theme ?? DEFAULT_DISPLAY.theme);
    this.#frame.setControls(settings.hasControls);
    return settings;
  }

  #perform(run: Action['run']): void {
    const session = this.#session;
    const board = session?.board;
    if (!board) return;
    const restart = (): void => {
      this.#forget();
      this.#wasRunning = board.simulation.state.isRunning;
      this.#reconcile();
    };
    const attempt = async (): Promise<unknown> => run(board, restart);
    attempt().catch((error: unknown) => isCancellation(error) || this.#session !== session || this.#fail(error));
  }

  #putAway(): void {
    const { board, cost, end } = this.#session ?? {};
    if (board && cost) {
      this.#kept = board.keep(cost);
      this.#wasRunning = board.simulation.state.isRunning;
    }
    this.#session = null;
    end?.abort();
  }

  #forget(): void {
    this.#putAway();
    this.#kept = this.#wasRunning = null;
    this.#hasFailed = this.#wasCancelled = false;
    this.#readiness.renew();
  }

  #fail(error: unknown): void {
    this.#putAway();
    this.#hasFailed = true;
    const reason = error instanceof Error ? error.message : error;
    this.#frame.showError(`This board cannot be shown. ${reason}`);
    this.#readiness.reject(error);
  }
}
