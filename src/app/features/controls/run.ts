import { Observable } from '../../../core/observable.ts';
import type { App } from '../../app.ts';
import { element, find } from '../../dom.ts';
import { addSpeed } from './speed.ts';

/** `applyTyped` puts what is typed in the Board folder into effect, and resolves to false if the user backs out. */
export function addRunControls(app: App, applyTyped: () => Promise<boolean>): void {
  const { simulation, panel, commands } = app;
  const count = new Observable(0);
  const toggle = async (): Promise<void> => {
    if (simulation.state.isRunning) return simulation.toggle(count.value);
    const generations = iterations.read();
    if (await applyTyped()) simulation.toggle(generations);
  };
  const runIterations = async (): Promise<void> => {
    // The keys that pause and step sleep while a field has the focus.
    iterations.input.blur();
    if (await applyTyped()) simulation.run(count.value);
  };
  const step = async (): Promise<void> => {
    if (await applyTyped()) await simulation.step();
  };

  const section = panel.section('run');
  const row = section.row();
  const start = row.button(
    commands.add({
      label: 'Start',
      hint: 'Run or pause',
      tip: 'run or pause',
      keys: ['Space', 'Enter'],
      group: 'Run',
      alternates: true,
      run: toggle,
    }),
  );
  row.button(
    commands.add({
      group: 'Run',
      repeats: true,
      label: 'Step',
      hint: 'One generation forward',
      keys: ['N', '.'],
      run: step,
    }),
  );
  const iterations = section.wholeNumber({
    label: 'Iterations',
    note: '0 = until paused',
    hint: 'How many generations each Start runs',
    value: count,
    onEnter: runIterations,
  });
  showRunOn(start.input, app);
  addSpeed(app, section);
}

/** Start becomes Pause, with a bar along its foot for a run of a set length. Esc pauses too. */
function showRunOn(start: HTMLButtonElement, { simulation, escapeStack }: App): void {
  const title = find('.tp-btnv_t', start);
  const bar = element('progress', { class: 'run-progress', 'aria-label': 'Generations run', hidden: '' });
  start.classList.add('primary');
  start.after(bar);
  let leaveEscape: (() => void) | undefined;
  simulation.subscribe(({ isRunning, run }, previous) => {
    bar.hidden = run === null;
    if (run) Object.assign(bar, { max: run.total, value: run.done });
    if (isRunning === previous.isRunning) return;
    title.textContent = isRunning ? 'Pause' : 'Start';
    leaveEscape?.();
    leaveEscape = isRunning ? escapeStack.push(() => simulation.pause(), 'last') : undefined;
  });
}
