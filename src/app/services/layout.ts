import type { Rect } from '../../core/geometry.ts';
import { Observable } from '../../core/observable.ts';
import { element, find } from '../dom.ts';

/**
 * `tools` is a strip at the left edge, or on an upright phone above the panel. `top` lies under the status line, for what
 * belongs to the current tool. `cards` is the bottom left corner, above the messages. `sheet` is beside the
 * panel, or under the board in an upright window; the clearing makes way for it, so it hides nothing that is flown to.
 */
export type DockName = 'tools' | 'top' | 'cards' | 'sheet';

/** As in phone.css: a window that is narrow or low. */
const PHONE = '(max-width: 700px), (max-height: 480px)';
/** Between the status line and the passing figures, in CSS pixels. */
const STATUS_GAP = 12;

/** The places around the board where features put elements of their own. */
export class Layout {
  readonly isPhone = new Observable(false);
  /** While it is set the board has the whole window, and only messages show over it. */
  readonly hidesControls = new Observable(false);

  constructor() {
    const phone = matchMedia(PHONE);
    this.isPhone.value = phone.matches;
    phone.addEventListener('change', () => (this.isPhone.value = phone.matches));
    const page = find('#page');
    this.hidesControls.onChange((isHidden) => page.classList.toggle('hides-controls', isHidden));
    keepPassingFiguresBesideStatus();
  }

  /** Lower `order` is nearer the dock's corner. Hide the element with `hidden`; give it the class `card` for a frame. */
  dock(name: DockName, content: HTMLElement, order = 0): void {
    content.style.order = String(order);
    find(`[data-dock="${name}"]`).append(content);
  }

  /** Lays `sheet` over the whole board and under the controls, to take the pointer in the board's place. */
  cover(sheet: HTMLElement): void {
    sheet.classList.add('board-cover');
    find('#layout').before(sheet);
  }

  /**
   * Adds a figure to the status line, and returns the element that holds it. An empty one is hidden.
   * A `passing` figure goes on a line of its own, so that the others do not move when it appears.
   */
  addStatus(label: string, kind: 'lasting' | 'passing' = 'passing'): HTMLElement {
    const value = element('span', { class: 'status-value figure' });
    const item = element('p', { class: 'status-item' }, element('span', { class: 'status-label' }, label), value);
    find(kind === 'lasting' ? '#status' : '#passing-status').append(item);
    return value;
  }

  /** Says something to users of screen readers alone. */
  announce(text: string): void {
    find('#announcer').textContent = text;
  }

  /** The part of the window that the panel, the tools and the status line leave clear, in CSS pixels. */
  get clearing(): Rect {
    return find('#clearing').getBoundingClientRect();
  }

  onClearingChange(listener: () => void): void {
    const clearing = find('#clearing');
    // Quit takes the clearing out of the page, which also counts as a change of its size.
    new ResizeObserver(() => clearing.isConnected && listener()).observe(clearing);
  }
}

/** Where there is room, that is. Otherwise they lie in the clearing, after the top dock. */
function keepPassingFiguresBesideStatus(): void {
  const [heading, status, passing] = [find('#heading'), find('#status'), find('#passing-status')];
  const resizing = new ResizeObserver(() => {
    const room = heading.offsetWidth - status.offsetWidth - STATUS_GAP;
    passing.classList.toggle('beside-status', passing.scrollWidth <= room);
  });
  for (const part of [heading, status, passing]) resizing.observe(part);
}
