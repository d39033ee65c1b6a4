import type { Page } from 'playwright';

/** What is wrong with the layout as it stands: boxes that overlap or leave the window, and text that is cut. */
export function layoutFaults(page: Page) {
  return page.evaluate(() => {
    const SLACK = 1;
    const shown = (selector) =>
      [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility({ visibilityProperty: true }));
    const nameOf = (one) => one.ariaLabel || one.id || one.textContent.slice(0, 30);
    /** Without what has scrolled out of sight. */
    const boxOf = (one) => {
      let { left, top, right, bottom } = one.getBoundingClientRect();
      for (let parent = one.parentElement; parent.id !== 'layout'; parent = parent.parentElement) {
        if (getComputedStyle(parent).overflowY !== 'auto') continue;
        top = Math.max(top, parent.getBoundingClientRect().top);
        bottom = Math.min(bottom, parent.getBoundingClientRect().bottom);
      }
      return { left, top, right, bottom };
    };
    const overlap = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
    const holds = (outer, inner) =>
      inner.bottom <= inner.top ||
      Math.max(
        outer.left - inner.left,
        outer.top - inner.top,
        inner.right - outer.right,
        inner.bottom - outer.bottom,
      ) <= SLACK;
    const collisions = (all) =>
      all.flatMap((a, place) =>
        all
          .slice(place + 1)
          .filter((b) => overlap(boxOf(a), boxOf(b)))
          .map((b) => `${nameOf(a)} overlaps ${nameOf(b)}`),
      );

    const cards = shown('#layout .card');
    const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    const controls = shown(
      '.panel-everyday :is(.tp-btnv_b, input, [role=slider]), .toolbar button, .card-title button, .status-item',
    );
    const texts = shown('.status-value:not(.cpu-badge), .slider-words, .tp-btnv_t, .tp-lblv_l, .button, .u-series');
    const isCut = (one) => one.scrollWidth > one.clientWidth + SLACK;
    return [
      ...collisions(cards),
      ...collisions(controls),
      ...cards.filter((card) => !holds(screen, boxOf(card))).map((card) => `${nameOf(card)} leaves the window`),
      ...[...controls, ...texts]
        .filter((one) => !holds(boxOf(one.closest('.card')), boxOf(one)))
        .map((one) => `${nameOf(one)} leaves its card`),
      ...texts.filter(isCut).map((one) => `${nameOf(one)} is cut`),
    ];
  });
}

/** The share of the window in which a finger meets the board. */
export function boardShare(page: Page) {
  return page.evaluate(() => {
    const SIDE = 30;
    const spread = (length) => Array.from({ length: SIDE }, (_, place) => ((place + 0.5) * length) / SIDE);
    const met = spread(innerWidth).flatMap((x) => spread(innerHeight).map((y) => document.elementFromPoint(x, y)));
    return met.filter((one) => one.matches('#board, .board-cover')).length / met.length;
  });
}
