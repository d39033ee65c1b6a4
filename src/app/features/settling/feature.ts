import { describeVerdict, summarizeVerdict, type Verdict } from '../../../analysis/settling/verdict.ts';
import { Observable } from '../../../core/observable.ts';
import type { App } from '../../app.ts';
import { addActivityJump } from './activity.ts';
import { SettlingWatch } from './watch.ts';

const MOST_CELLS_TO_COPY = 16_384 ** 2;
const TOPIC = 'settling';

export function install(app: App): void {
  const { layout, notices, panel, settings, simulation, tasks } = app;
  const mode = settings.choice('when-settled', 'tell', ['ignore', 'tell', 'stop']);
  const words = new Observable('');
  let watch: SettlingWatch | null = null;

  const tell = (): void => {
    if (words.value) notices.show(words.value, { topic: TOPIC });
  };
  const rewind = async (): Promise<void> => {
    await tasks.run('Finding where it settled', async (task) => watch?.rewind(task));
    tell();
  };
  const confirm = async (): Promise<void> => {
    await watch?.confirm();
    tell();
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
  const confirmButton = section.button({ label: 'Make sure', run: confirm });
  const rewindButton = section.button({ label: 'Go to where it settled', run: rewind });
  addActivityJump(app, section);

  const show = (verdict: Verdict | null): void => {
    words.value = verdict ? describeVerdict(verdict) : '';
    status.textContent = verdict ? summarizeVerdict(verdict) : '';
    status.title = words.value;
    note.visible = verdict !== null;
    confirmButton.visible = verdict?.kind === 'suspected';
    rewindButton.visible = verdict !== null && verdict.kind !== 'suspected';
    if (verdict) layout.announce(words.value);
    else notices.dismiss(TOPIC);
  };
  const onStop = (): void => {
    if (watch?.verdict.value?.kind !== 'suspected') void notices.attempt(rewind);
    else notices.show(words.value, { topic: TOPIC, actions: [{ label: 'Make sure', run: confirm }] });
  };
  mode.watch((chosen) => {
    watch?.dispose();
    const options = { stops: chosen === 'stop', onStop, mostCellsToCopy: MOST_CELLS_TO_COPY };
    watch = chosen === 'ignore' ? null : new SettlingWatch(simulation, options);
    show(null);
    watch?.verdict.onChange(show);
  });
}
