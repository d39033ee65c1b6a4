import { checkWholeNumber } from '../../../core/checks.ts';
import type { Point } from '../../../core/geometry.ts';
import { parseWholeNumber, parseWholeNumbers } from '../../../core/numbers.ts';
import { Observable } from '../../../core/observable.ts';
import type { App } from '../../app.ts';
import type { Section } from '../../panel/section.ts';

export interface FaultChoice {
  /** Generations from the board's own, which may still be running. */
  readonly after: number;
  readonly cell: Point;
}

/** Adds the switch that injects a fault. Returns what reads it, for a comparison of so many generations. */
export function addFaultControls({ viewer }: App, section: Section): (generations: number) => FaultChoice | undefined {
  const isOn = new Observable(false);
  section.checkbox({ label: 'Inject a fault', hint: 'Flips one cell on the GPU, to show the check fail', value: isOn });
  const details = section.group();
  isOn.watch((isVisible) => (details.visible = isVisible));

  const after = details.optionalField({
    label: 'Fault after',
    hint: 'Generations into the comparison',
    placeholder: 'half the run',
    parse: (text) => parseWholeNumber('Fault after', text),
  });
  const cell = details.optionalField<Point>({
    label: 'Fault cell',
    hint: 'x, y',
    placeholder: 'middle of the view',
    parse: (text) => parseWholeNumbers('Fault cell', text, ['x', 'y']),
    format: ({ x, y }) => `${x}, ${y}`,
  });

  return (generations) => {
    if (!isOn.value) return undefined;
    const choice = {
      after: after.read() ?? Math.ceil(generations / 2),
      cell: cell.read() ?? viewer.camera.value.cellAt(viewer.middle),
    };
    checkWholeNumber('Fault after', choice.after, 0, generations);
    return choice;
  };
}
