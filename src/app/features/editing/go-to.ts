import { InputError } from '../../../core/errors.ts';
import type { Point, Size } from '../../../core/geometry.ts';
import { parseWholeNumber } from '../../../core/numbers.ts';
import { Observable } from '../../../core/observable.ts';
import { quote } from '../../../core/text.ts';
import { flashFrame } from '../../../view/marks.ts';
import type { App } from '../../app.ts';
import { tooltipOf } from '../../commands/command.ts';

/** CSS pixels a cell, at which single cells are easy to see. */
const CLOSE_ZOOM = 8;

/** Two numbers, parted by a comma or a blank, perhaps in brackets. With a blank between them they may be grouped. */
export function parseCell(text: string, board: Size): Point {
  const bare = text.replaceAll(/[()]/g, '').trim();
  const [x, y, ...more] = bare.split(/\s/.test(bare) ? /\s*[,;]\s+|\s+[,;]?/ : /[,;]/);
  if (!x || !y || more.length > 0) {
    throw new InputError(`A cell is given as x and y, such as 12, 7, not ${quote(text)}.`);
  }
  return { x: parseWholeNumber('x', x, 0, board.width - 1), y: parseWholeNumber('y', y, 0, board.height - 1) };
}

export function addGoTo({ commands, panel, simulation, viewer }: App): void {
  const text = new Observable('');
  const go = (): void => {
    const cell = parseCell(text.value, simulation.state);
    panel.showsFolders.value = false;
    viewer.flyToCell(cell, CLOSE_ZOOM);
    viewer.pointing.pin(cell);
    flashFrame(viewer.overlay, cell, 1);
    field.input.blur();
  };
  const focusField = commands.add({
    label: 'Go to a cell by its coordinates',
    keys: ['J'],
    needsControls: true,
    group: 'View',
    run: (): void => {
      panel.isOpen('Edit').value = true;
      panel.showsFolders.value = true;
      field.input.focus();
      field.input.select();
    },
  });
  const hint = tooltipOf(focusField, 'Type x and y, then press Enter');
  const field = panel.section('Edit').field({ label: 'Go to cell', hint, value: text, parse: String, onEnter: go });
  Object.assign(field.input, { placeholder: 'x, y', enterKeyHint: 'go' });
}
