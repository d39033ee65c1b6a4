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

function addButtons({ simulation, panel, commands }: App): void {
  const row = panel.section('history').row();
  const isAtEarliest = new Observable(true);
  const undoLabel = new Observable<string | null>(null);
  const redoLabel = new Observable<string | null>(null);
  simulation.subscribe(({ generation, history }) => {
    isAtEarliest.value = generation <= history.earliest;
    undoLabel.value = history.undoLabel;
    redoLabel.value = history.redoLabel;
  });

  const back = { label: 'Back', hint: 'One generation back', keys: ['B', ','], isIdle: isAtEarliest };
  row.button(commands.add({ ...back, group: 'Run', repeats: true, run: () => simulation.back() }));
  const addButton = (label: string, keys: string[], next: Observable<string | null>, run: () => unknown): void => {
    const isIdle = next.map((action) => action === null);
    const currentHint = next.map((action) => (action ? `${label}: ${action}` : `Nothing to ${label.toLowerCase()}`));
    row.button(commands.add({ label, currentHint, isIdle, keys, group: 'Edit', repeats: true, run }));
  };
  addButton('Undo', ['Mod+Z'], undoLabel, () => simulation.undo());
  addButton('Redo', ['Mod+Shift+Z', 'Mod+Y'], redoLabel, () => simulation.redo());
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
  row.button({ label: 'Go there', hint: 'Go to the generation above', run: go });
  row.button({ label: 'Reset', hint: 'Go to this board’s first generation', run: () => simulation.reset() });
}
