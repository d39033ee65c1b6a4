/**
 * The second click of a double click counts only if it means what the first did. Two quick clicks on Step take two
 * steps. But where the first has closed a dialog, set a ghost down or turned Start into Pause, the second would do
 * something that the user has not had time to see, so it is ignored.
 */
import type { Point } from '../../core/geometry.ts';
import { distance, LEFT_BUTTON } from '../../view/navigation.ts';
import type { App } from '../app.ts';
import { worksAt } from './tool.ts';

/** How soon and how near the second tap of a double tap comes. A mouse needs none, since the browser counts its clicks. */
const DOUBLE_TAP = { ms: 300, pixels: 24 };

export function ignoreStraySecondClicks({ lifecycle, tools, viewer }: App): void {
  const { signal } = lifecycle;
  /** Equal for two presses that mean the same. */
  const meaningOf = ({ target }: Event): unknown => {
    if (target === viewer.canvas) return worksAt(tools.current.value, viewer.camera.value) && tools.current.value;
    const control = target instanceof Element ? (target.closest('button, label') ?? target) : null;
    return control?.hasAttribute('data-alternates') ? {} : control;
  };

  let lastMeaning: unknown;
  let isStray = false;
  const judge = (press: Event, isSecond: boolean): void => {
    const meaning = meaningOf(press);
    isStray = isSecond && meaning !== lastMeaning;
    lastMeaning = meaning;
    // The board has already begun a gesture, but that does nothing until the pointer moves or comes up.
    if (isStray) viewer.navigation.cancelGesture();
  };
  const swallowIfStray = (event: MouseEvent): void => {
    // A click without a count was made by a key or a script.
    if (!isStray || event.detail === 0) return;
    event.preventDefault();
    event.stopPropagation();
  };

  // A finger's `mousedown` comes only once it is lifted, which is too late for the board.
  const taps = new TapCounter();
  let isTouch = false;
  const onPointerDown = (event: PointerEvent): void => {
    isTouch = event.pointerType === 'touch';
    if (isTouch && event.isPrimary) judge(event, taps.isSecond(event));
  };
  const onMouseDown = (event: MouseEvent): void => {
    if (!isTouch) judge(event, event.detail === 2 && event.button === LEFT_BUTTON);
    swallowIfStray(event);
  };
  const onClick = (event: MouseEvent): void => {
    swallowIfStray(event);
    isStray = false;
  };
  addEventListener('pointerdown', onPointerDown, { signal });
  addEventListener('pointerup', (event) => taps.noteLift(event), { capture: true, signal });
  addEventListener('mousedown', onMouseDown, { capture: true, signal });
  addEventListener('click', onClick, { capture: true, signal });
}

class TapCounter {
  #first: Point | null = null;
  #liftedAt = 0;

  isSecond({ clientX: x, clientY: y, timeStamp }: PointerEvent): boolean {
    const isSoon = timeStamp - this.#liftedAt < DOUBLE_TAP.ms;
    const isSecond = isSoon && this.#first !== null && distance(this.#first, { x, y }) < DOUBLE_TAP.pixels;
    this.#first = isSecond ? null : { x, y };
    return isSecond;
  }

  noteLift({ timeStamp }: PointerEvent): void {
    this.#liftedAt = timeStamp;
  }
}
