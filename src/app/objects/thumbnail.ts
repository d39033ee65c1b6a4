/** Small moving pictures of objects. Only those in sight are filmed and played, so a long table costs no more. */
import { filmOf } from '../../analysis/census/film.ts';
import type { ObjectKind } from '../../analysis/census/objects.ts';
import type { Bitmap } from '../../core/bitmap.ts';
import type { Rule } from '../../core/rule.ts';
import { prefersReducedMotion } from '../../view/motion.ts';
import { cellsPicture, redrawCells } from '../cells-picture.ts';

const FRAME_MS = 250;

/** For each moving picture, what draws its next frame. */
const players = new WeakMap<Element, () => void>();
const inSight = new Set<Element>();
let timer: ReturnType<typeof setInterval> | undefined;

const sightWatcher = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) {
    if (isIntersecting) inSight.add(target);
    else inSight.delete(target);
  }
  timer ??= setInterval(showNextFrames, FRAME_MS);
});

export function thumbnail(kind: ObjectKind, rule: Rule): SVGSVGElement {
  const picture = cellsPicture(kind.cells);
  if (kind.period === 1) return picture;
  let film: readonly Bitmap[] | undefined;
  let frame = 0;
  players.set(picture, () => {
    film ??= filmOf(kind, rule);
    redrawCells(picture, film[++frame % film.length] ?? kind.cells);
  });
  sightWatcher.observe(picture);
  return picture;
}

function showNextFrames(): void {
  if (inSight.size === 0) {
    clearInterval(timer);
    timer = undefined;
  }
  if (prefersReducedMotion()) return;
  for (const picture of inSight) players.get(picture)?.();
}
