import './legend.css';
import type { Rgb, Theme } from '../../../core/themes.ts';
import { type Coloring, paletteOf } from '../../../view/display.ts';
import type { Viewer } from '../../../view/viewer.ts';
import { element, swatch } from '../../dom.ts';

/** Says what the colours mean, where they mean more than alive or dead. */
export function legendOf({ display }: Viewer): HTMLElement {
  const legend = element('ul', { class: 'legend card plain-list', 'aria-label': 'What the colours mean' });
  display.watch((shown) => {
    const entries = Object.entries(meanings(shown.coloring, paletteOf(shown)));
    legend.replaceChildren(...entries.map(([meaning, color]) => element('li', {}, swatch(color), meaning)));
    legend.hidden = entries.length === 0;
  });
  return legend;
}

function meanings(coloring: Coloring, theme: Theme): Record<string, Rgb> {
  if (coloring === 'changes') return { Born: theme.born, Surviving: theme.alive, 'Just died': theme.died };
  return coloring === 'activity' ? { Active: theme.active, Ash: theme.ash } : {};
}
