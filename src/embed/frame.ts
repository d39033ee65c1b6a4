import { unlessAborted } from '../core/task.ts';
import { formatSize } from '../core/text.ts';
import { cssColor, THEMES, type ThemeId } from '../core/themes.ts';
import { DEFAULT_DISPLAY } from '../view/display.ts';
import { element } from '../view/elements.ts';
import { type Action, actionOfKey } from './actions.ts';
import { Bar } from './bar.ts';
import type { Board } from './board.ts';
import styles from './frame.css?inline';

const NO_TORUS = 'The 3D view needs WebGL2, so the board is shown flat.';

/** A constructed sheet serves one document. Unlike a style element, it passes any content security policy. */
const sheets = new WeakMap<Document, CSSStyleSheet>();

/** All that the element shows, in a shadow tree that the page's styles neither reach nor feel. */
export class Frame {
  readonly canvas = element('canvas', { role: 'img', 'aria-label': 'Game of Life', tabindex: '0', part: 'board' });
  readonly #root: ShadowRoot;
  readonly #box: HTMLElement;
  readonly #bar: Bar;
  readonly #message = element('div', { class: 'message', part: 'message', tabindex: '0', hidden: '' });
  readonly #note = element('p', { class: 'note', hidden: '' }, NO_TORUS);

  constructor(host: HTMLElement, perform: (run: Action['run']) => void) {
    this.#bar = new Bar(({ run }) => perform(run));
    const stage = element('div', { class: 'stage' }, this.canvas, this.#note);
    this.#box = element('div', { class: 'box' }, stage, this.#bar.element, this.#message);
    this.#root = host.attachShadow({ mode: 'open' });
    this.#root.append(this.#box);
    this.#box.addEventListener('keydown', (event) => {
      const run = actionOfKey(event);
      const pressesButton = event.target !== this.canvas && [' ', 'Enter'].includes(event.key);
      if (!run || !this.#message.hidden) return;
      // A page of slides would otherwise turn with the same key.
      event.stopPropagation();
      if (pressesButton) return;
      event.preventDefault();
      perform(run);
    });
    this.setTheme(DEFAULT_DISPLAY.theme);
  }

  /** Call it whenever the element may have come into another document. */
  adoptStyles(): void {
    const page = this.#root.ownerDocument;
    if (!page.defaultView) return;
    const sheet = sheets.get(page) ?? new page.defaultView.CSSStyleSheet();
    if (!sheets.has(page)) sheet.replaceSync(styles);
    sheets.set(page, sheet);
    this.#root.adoptedStyleSheets = [sheet];
  }

  setTheme(id: ThemeId): void {
    const { dead, accent, isDark } = THEMES[id];
    const colors = { ground: cssColor(dead), accent: cssColor(accent), ink: isDark ? '#e8ebf2' : '#1a1d24' };
    for (const [name, color] of Object.entries(colors)) this.#box.style.setProperty(`--${name}`, color);
  }

  setControls(areShown: boolean): void {
    this.#bar.element.hidden = !areShown;
  }

  setLacksTorus(lacksTorus: boolean): void {
    this.#note.hidden = !lacksTorus;
  }

  follow({ simulation, viewer }: Board): void {
    viewer.showsTorus.watch((showsTorus) => this.#box.classList.toggle('shows-torus', showsTorus));
    simulation.subscribe((state) => this.#bar.show(state));
    simulation
      .track(formatSize)
      .onChange((size) => this.canvas.setAttribute('aria-label', `Game of Life on a ${size} torus`));
  }

  showBoard(): void {
    this.#say();
  }

  showError(text: string): void {
    this.#say(element('p', { role: 'alert' }, text));
  }

  /** Resolves when the visitor agrees. */
  async ask(question: string, signal: AbortSignal): Promise<void> {
    const open = element('button', { type: 'button' }, 'Open');
    this.#say(element('p', {}, question), open);
    await unlessAborted(new Promise((resolve) => open.addEventListener('click', resolve)), signal);
    this.showBoard();
    this.canvas.focus({ preventScroll: true });
  }

  #say(...content: Node[]): void {
    this.#message.replaceChildren(...content);
    this.#message.hidden = content.length === 0;
    this.#box.classList.toggle('has-message', content.length > 0);
  }
}
