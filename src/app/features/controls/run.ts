import { Observable } from '../../../core/observable.ts';
import { formatCount } from '../../../core/text.ts';
import type { App } from '../../app.ts';
import { keyOf } from '../../commands/command.ts';
import { element, find } from '../../dom.ts';
import type { Section } from '../../panel/section.ts';

/** Generations a second. */
const SPEEDS = [1, 2, 4, 8, 15, 30, 60, 120, 250, 500, 1000, 2500, 10_000, Number.POSITIVE_INFINITY];
const DEFAULT_SPEED = 60;
const REPEATING = { group: 'Run', repeats: true } as const;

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
    commands.add({ ...REPEATING, label: 'Step', hint: 'One generation forward', keys: ['N', '.'], run: step }),
  );
  const iterations = section.wholeNumber({
    label: 'Iterations',
    hint: 'How many generations each Start runs. 0 runs until paused.',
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

function addSpeed({ simulation, settings, commands }: App, section: Section): void {
  // Stored as text, because JSON has no Infinity.
  const stored = settings.choice('speed', String(DEFAULT_SPEED), SPEEDS.map(String));
  const notchOf = (speed: number): number => SPEEDS.findIndex((offered) => offered >= speed);
  const notch = new Observable(notchOf(Number(stored.value)));
  const speedAt = (place: number): number => SPEEDS[place] ?? DEFAULT_SPEED;
  notch.watch((place) => {
    stored.value = String(speedAt(place));
    if (notchOf(simulation.state.speed) !== place) simulation.setSpeed(speedAt(place));
  });
  simulation.setSpeed(speedAt(notch.value));
  simulation.track(({ speed }) => speed).onChange((speed) => (notch.value = notchOf(speed)));

  const most = SPEEDS.length - 1;
  const describe = (place: number): string => (place === most ? 'Max' : `${formatCount(speedAt(place))}/s`);
  const shift = (notches: number) => (): void => {
    notch.value = Math.min(Math.max(notch.value + notches, 0), most);
  };
  const faster = commands.add({ ...REPEATING, label: 'Faster', keys: ['+', '='], run: shift(1) });
  const slower = commands.add({ ...REPEATING, label: 'Slower', keys: ['-'], run: shift(-1) });
  const hint = `Generations a second (${keyOf(faster)} and ${keyOf(slower)})`;
  section.slider({ label: 'Speed', hint, value: notch, least: 0, most, describe });
}
