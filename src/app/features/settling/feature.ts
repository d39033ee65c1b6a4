import { describeVerdict, stoppingPoint, summarizeVerdict, type Verdict } from '../../../analysis/settling/verdict.ts';
import { Observable } from '../../../core/observable.ts';
import { describeSkipped } from '../../../simulation/jumps/skipped.ts';
import { MOST_CELLS_TO_COPY } from '../../../simulation/observer.ts';
import type { SimulationState } from '../../../simulation/state.ts';
import type { App } from '../../app.ts';
import { addActivityJump } from './activity.ts';
import { SettlingWatch, WATCH_MODES } from './watch.ts';

const TOPIC = 'settling';

export function install(app: App): void {
  const { layout, notices, panel, settings, simulation, tasks } = app;
  const mode = settings.choice('when-settled', 'tell', WATCH_MODES);
  const words = new Observable('');
  const watch = new SettlingWatch(simulation, { mode, onStop: () => onStop(), mostCellsToCopy: MOST_CELLS_TO_COPY });

  const tell = (): void => {
    if (words.value) notices.show(words.value, { topic: TOPIC });
  };
  const rewind = async (destination: (exact: Verdict) => number): Promise<void> => {
    await tasks.run('Finding where it settled', (task) => watch.rewind(destination, task));
    tell();
  };
  const confirm = async (): Promise<void> => {
    await watch.confirm();
    tell();
  };
  // A run of a set length may have ended within the first cycle, and must not be taken past its end.
  const stopOf = (exact: Verdict): number => Math.min(stoppingPoint(exact), simulation.state.generation);
  const onStop = (): void => {
    if (watch.verdict.value?.kind !== 'suspected') void notices.attempt(() => rewind(stopOf));
    else notices.show(words.value, { topic: TOPIC, actions: [{ label: 'Make sure', run: confirm }] });
  };

  const status = layout.addStatus('Settled');
  status.dataset.stat = 'settled';
  const section = panel.section('Understand');
  section.separator();
  section.select({
    label: 'When settled',
    hint: 'What to do when the board dies out, freezes or begins to repeat',
    value: mode,
    options: [
      { label: 'Do not watch', value: 'ignore' },
      { label: 'Say so', value: 'tell' },
      { label: 'Stop there', value: 'stop' },
    ] as const,
  });
  const note = section.readout({ value: words });
  const skipped = new Observable('');
  const skippedNote = section.readout({ value: skipped });
  const showSkipped = (): void => {
    skipped.value = mode.value === 'ignore' ? '' : describeUnwatched(simulation.state, watch.verdict.value);
    skippedNote.visible = skipped.value !== '';
  };
  simulation.subscribe(showSkipped);
  mode.onChange(showSkipped);
  watch.verdict.watch(showSkipped);
  const confirmButton = section.button({ label: 'Make sure', run: confirm });
  const rewindButton = section.button({ label: 'Go to where it settled', run: () => rewind(({ latest }) => latest) });
  addActivityJump(app, section);

  watch.verdict.watch((verdict) => {
    words.value = verdict ? describeVerdict(verdict) : '';
    status.textContent = verdict ? summarizeVerdict(verdict) : '';
    status.title = words.value;
    note.visible = verdict !== null;
    confirmButton.visible = verdict?.kind === 'suspected';
    rewindButton.visible = verdict !== null && verdict.kind !== 'suspected';
    if (verdict) layout.announce(words.value);
    else notices.dismiss(TOPIC);
  });
}

/** What jumps since the last edit leave open. Nothing, once it is known exactly where the board settled. */
function describeUnwatched({ skipped, era }: SimulationState, verdict: Verdict | null): string {
  if (!skipped || skipped.to <= era.start) return '';
  const from = Math.max(skipped.from, era.start);
  if (verdict && (verdict.latest <= from || (verdict.earliest === verdict.latest && verdict.isEarliestSure))) return '';
  const doubt = verdict ? 'It may have settled among them.' : 'A long cycle may have gone unnoticed.';
  return `${describeSkipped({ from, to: skipped.to })} ${doubt}`;
}
