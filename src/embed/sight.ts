import { Observable } from '../core/observable.ts';

/** Whether any of `target` is on the screen, until `signal` is aborted. It starts as false. */
export function watchSight(target: HTMLElement, signal: AbortSignal): Observable<boolean> {
  const page = target.ownerDocument;
  const isInSight = new Observable(false);
  let isInViewport = false;
  const judge = (): void => {
    isInSight.value = isInViewport && !page.hidden;
  };
  const crossings = new IntersectionObserver((entries) => {
    isInViewport = entries.at(-1)?.isIntersecting ?? false;
    judge();
  });
  crossings.observe(target);
  signal.addEventListener('abort', () => crossings.disconnect());
  page.addEventListener('visibilitychange', judge, { signal });
  return isInSight;
}
