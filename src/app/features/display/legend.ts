import './legend.css';
import { cssColor, type Rgb, type Theme } from '../../../core/themes.ts';
import { type Coloring, type Display, paletteOf } from '../../../view/display.ts';
import { OLD_AGE } from '../../../view/traces.ts';
import type { Viewer } from '../../../view/viewer.ts';
import { element, swatch } from '../../dom.ts';

/** Says what the colours mean, where they mean more than alive or dead. */
export function legendOf({ display }: Viewer): HTMLElement {
  const legend = element('ul', { class: 'legend card plain-list', 'aria-label': 'What the colours mean' });
  display.watch((shown) => {
    const theme = paletteOf(shown);
    const entries = Object.entries(meanings(shown, theme));
    legend.replaceChildren(...entries.map(([meaning, colors]) => element('li', {}, swatchOf(colors), meaning)));
    legend.hidden = entries.length === 0;
  });
  return legend;
}

function meanings({ coloring, hasTrails }: Display, theme: Theme): Record<string, readonly Rgb[]> {
  const ofColoring: Record<Coloring, Record<string, readonly Rgb[]>> = {
    plain: {},
    changes: { Born: [theme.born], Surviving: [theme.alive], 'Just died': [theme.died] },
    activity: { Active: [theme.active], Ash: [theme.ash] },
    age: {
      'Just born': [theme.young],
      [`Aged ${Math.sqrt(OLD_AGE)}`]: [theme.grown],
      [`Aged ${OLD_AGE}+`]: [theme.old],
    },
  };
  return {
    ...ofColoring[coloring],
    ...(hasTrails && { Trail: [theme.trail, theme.dead] }),
  };
}

/** Several colours fade into each other. */
function swatchOf(colors: readonly Rgb[]): HTMLElement {
  const made = swatch(colors[0]);
  if (colors.length > 1) made.style.background = `linear-gradient(to right, ${colors.map((each) => cssColor(each))})`;
  return made;
}
