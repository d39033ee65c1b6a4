import { Observable } from '../../../core/observable.ts';
import type { App } from '../../app.ts';
import { addBudget } from './budget.ts';
import { addTimeline } from './timeline.ts';
import './history.css';

/** Back, Undo and Redo in sight; the timeline and the budget in the History folder. */
export function install(app: App): void {
  addButtons(app);
  addTimeline(app);
  addGoTo(app);
  addBudget(app);
}

function addButtons({ simulation, panel, keys }: App): void {
  const back = (): Promise<void> => simulation.back();
  const undo = (): Promise<void> => simulation.undo();
  const redo = (): Promise<void> => simulation.redo();

  const row = panel.section('history').row();
  const backButton = row.button({ label: 'Back', hint: 'One generation back (B)', onPress: back }).input;
  const undoButton = row.button({ label: 'Undo', onPress: undo }).input;
  const redoButton = row.button({ label: 'Redo', onPress: redo }).input;
  simulation.subscribe(({ generation, history: { earliest, undoLabel, redoLabel } }) => {
    offer(backButton, generation > earliest, 'One generation back (B)');
    offer(undoButton, undoLabel !== null, undoLabel ? `Undo: ${undoLabel} (Ctrl+Z)` : 'Nothing to undo');
    offer(redoButton, redoLabel !== null, redoLabel ? `Redo: ${redoLabel} (Ctrl+Shift+Z)` : 'Nothing to redo');
  });

  keys.bind({ keys: ['B', ','], help: 'One generation back', group: 'Run', repeats: true, onPress: back });
  keys.bind({ keys: ['Mod+Z'], help: 'Undo', group: 'Edit', repeats: true, onPress: undo });
  keys.bind({ keys: ['Mod+Shift+Z', 'Mod+Y'], help: 'Redo', group: 'Edit', repeats: true, onPress: redo });
}

/** Not `disabled`, which would take the focus from a button as it does its last step. */
function offer(button: HTMLButtonElement, isAvailable: boolean, hint: string): void {
  if (button.ariaDisabled !== String(!isAvailable)) button.ariaDisabled = String(!isAvailable);
  if (button.title !== hint) button.title = hint;
}

function addGoTo({ simulation, panel }: App): void {
  const section = panel.section('History');
  const go = (): Promise<void> => simulation.goTo(field.read());
  const field = section.wholeNumber({
    label: 'Generation',
    hint: 'Any generation, earlier or later',
    value: new Observable(0),
    onEnter: go,
  });
  const row = section.row();
  row.button({ label: 'Go there', hint: 'Go to the generation above', onPress: go });
  row.button({ label: 'Reset', hint: 'Go to this board’s first generation', onPress: () => simulation.reset() });
}
