import './legend.css';
import { cssColor, type Rgb, type Theme } from '../../../core/themes.ts';
import type { Coloring } from '../../../view/display.ts';
import { element } from '../../dom.ts';

export interface Legend {
  readonly element: HTMLElement;
  show(coloring: Coloring, theme: Theme): void;
}

/** Says what the colours mean, while they mean more than alive or dead. */
export function createLegend(): Legend {
  const list = element('ul', { class: 'legend card', 'aria-label': 'What the colours mean' });
  return {
    element: list,
    show(coloring: Coloring, theme: Theme): void {
      const entries = Object.entries(meanings(coloring, theme)).map(([meaning, color]) => {
        const swatch = element('span', { class: 'legend-swatch' });
        swatch.style.background = cssColor(color);
        return element('li', {}, swatch, meaning);
      });
      list.replaceChildren(...entries);
      list.hidden = entries.length === 0;
    },
  };
}

function meanings(coloring: Coloring, theme: Theme): Record<string, Rgb> {
  if (coloring === 'changes') return { Born: theme.born, Surviving: theme.alive, 'Just died': theme.died };
  return coloring === 'activity' ? { Active: theme.active, Ash: theme.ash } : {};
}
