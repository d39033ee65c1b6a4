/** `<torus-life>`: a live board in any page. Importing this file defines the element, and in Node does nothing. */
import { Player } from './player.ts';

const TAG = 'torus-life';

/** A server that renders pages imports this file too, and has no `HTMLElement`. */
const BaseElement: typeof HTMLElement = globalThis.HTMLElement ?? Object;

/** Calls wait until the board is ready, take effect in the order they were made, and reject if it cannot be opened. */
export class TorusLifeElement extends BaseElement {
  readonly #player = new Player(this);

  /** Resolves when the board that the text and attributes now describe is there. Rejects with the error shown. */
  get ready(): Promise<void> {
    return this.#player.ready;
  }

  /** The board's present generation; 0 until there is a board. */
  get generation(): number {
    return this.#player.generation;
  }

  /** Sets the attribute. Frameworks write an attribute to the property of the same name, if there is one. */
  set generation(generation: number) {
    if (generation === undefined || generation === null) this.removeAttribute('generation');
    else this.setAttribute('generation', String(generation));
  }

  /** Counts the live cells. */
  population(): Promise<number> {
    return this.#player.call((board) => board.population());
  }

  /** Pauses, and advances so many generations. */
  step(generations = 1): Promise<void> {
    return this.#player.call((board) => board.step(generations));
  }

  /** Runs the board, whenever it is in sight. */
  play(): Promise<void> {
    return this.#player.call((board) => board.play());
  }

  /** Resolves when the board has stopped. */
  pause(): Promise<void> {
    return this.#player.call((board) => board.pause());
  }

  connectedCallback(): void {
    this.#player.noteMove();
  }

  disconnectedCallback(): void {
    this.#player.noteMove();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'torus-life': TorusLifeElement;
  }
}

// A page may load the script twice, from two addresses.
if (globalThis.customElements && !customElements.get(TAG)) customElements.define(TAG, TorusLifeElement);
