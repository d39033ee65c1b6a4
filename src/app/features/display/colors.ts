import './colors.css';
import { distanceOf, hexOfColor, parseHexColor } from '../../../core/colors.ts';
import { Observable } from '../../../core/observable.ts';
import type { CellColors } from '../../../view/chosen-colors.ts';
import { paletteOf } from '../../../view/display.ts';
import type { App } from '../../app.ts';
import { element } from '../../dom.ts';
import type { Section } from '../../panel/section.ts';
import { displayChoice } from './choice.ts';

const LABELS: Readonly<Record<keyof CellColors, string>> = { alive: 'Live colour', dead: 'Dead colour' };
const TOO_ALIKE = 'Live and dead cells are hard to tell apart in these colours.';
const LEAST_DISTANCE = 0.1;

/** A picker for each of the cells' two colours, and the way back to the theme's. */
export function addColorChoices({ settings, viewer }: App, folder: Section): void {
  const colors = displayChoice(viewer, 'colors', settings.value<CellColors | null>('colors', null, isStoredColors));
  for (const role of ['alive', 'dead'] as const) {
    const input = element('input', { type: 'color' });
    viewer.display.watch((display) => (input.value = hexOfColor(paletteOf(display)[role])));
    input.addEventListener('input', () => {
      const { alive, dead } = paletteOf(viewer.display.value);
      colors.value = { alive, dead, [role]: parseHexColor(input.value) };
    });
    folder.custom(element('label', { class: 'color-choice' }, LABELS[role], input));
  }
  const reset = folder.button({
    label: "Theme's colours",
    hint: 'Takes back the live and dead colours that were chosen',
    isIdle: colors.map((chosen) => chosen === null),
    run: () => (colors.value = null),
  });
  reset.input.classList.add('color-reset');
  const warning = folder.readout({ value: new Observable(TOO_ALIKE) });
  colors.watch(
    (chosen) => (warning.visible = chosen !== null && distanceOf(chosen.alive, chosen.dead) < LEAST_DISTANCE),
  );
}

function isStoredColors(stored: unknown): boolean {
  const isByte = (channel: number): boolean => Number.isInteger(channel) && channel >= 0 && channel <= 255;
  const isRgb = (color: unknown): boolean => Array.isArray(color) && color.length === 3 && color.every(isByte);
  const { alive, dead } = (stored ?? {}) as Partial<CellColors>;
  return isRgb(alive) && isRgb(dead);
}
