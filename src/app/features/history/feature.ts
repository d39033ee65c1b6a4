import { Observable } from '../../../core/observable.ts';
import { isCancellation } from '../../../core/task.ts';
import { formatCount } from '../../../core/text.ts';
import type { App } from '../../app.ts';
import { addBudget } from './budget.ts';
import { addTimeline } from './timeline.ts';
import './history.css';

const TOPIC = 'go-to';

/** Back, Undo and Redo in sight; the timeline and the budget in the History folder. */
export function install(app: App): void {
  addButtons(app);
  addTimeline(app);
  addGoTo(app);
  addBudget(app);
}

function addButtons({ simulation, panel, commands }: App): void {
  const row = panel.section('history').row();
  const isAtEarliest = simulation.track(({ generation, history }) => generation <= history.earliest);
  const back = { label: 'Back', hint: 'One generation back', keys: ['B', ','], isIdle: isAtEarliest };
  row.button(commands.add({ ...back, group: 'Run', repeats: true, run: () => simulation.back() }));
  const addButton = (label: string, keys: string[], next: 'undoLabel' | 'redoLabel', run: () => unknown): void => {
    const action = simulation.track(({ history }) => history[next]);
    const isIdle = action.map((name) => name === null);
    const currentHint = action.map((name) => (name ? `${label}: ${name}` : `Nothing to ${label.toLowerCase()}`));
    row.button(commands.add({ label, currentHint, isIdle, keys, group: 'Edit', repeats: true, run }));
  };
  addButton('Undo', ['Mod+Z'], 'undoLabel', () => simulation.undo());
  addButton('Redo', ['Mod+Shift+Z', 'Mod+Y'], 'redoLabel', () => simulation.redo());
}

function addGoTo({ simulation, panel, notices }: App): void {
  const section = panel.section('History');
  const go = async (): Promise<void> => {
    notices.dismiss(TOPIC);
    await simulation.goTo(field.read()).catch((error: unknown) => {
      if (!isCancellation(error)) throw error;
      notices.show(`Stopped at generation ${formatCount(simulation.state.generation)}.`, { topic: TOPIC });
    });
  };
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
