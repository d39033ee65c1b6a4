import { compareKeepingCells, DEFAULT_WHOLE_BOARD_LIMIT } from '../../../analysis/comparison/compare.ts';
import { Observable } from '../../../core/observable.ts';
import { formatBytes } from '../../../core/text.ts';
import { MAX_REFERENCE_CELLS } from '../../../engines/reference/engine.ts';
import type { App } from '../../app.ts';
import { cpuRefusalOf } from '../../device.ts';
import { addFaultControls } from './fault.ts';
import { withReferenceInWorker } from './in-worker.ts';
import { showResult } from './result.ts';

const MOST_GENERATIONS = 1_000_000;
const WHY_OFF = 'Compare is off: it checks the GPU against the CPU, and this page runs on the CPU alone.';

export function install(app: App): void {
  const { panel, settings, simulation, device } = app;
  const folder = panel.section('Compare');
  const whyOff = folder.readout({ value: new Observable(WHY_OFF) });
  const section = folder.group();
  device.watch(({ kind }) => {
    section.visible = kind === 'gpu';
    whyOff.visible = kind === 'cpu';
  });
  const generations = section.wholeNumber({
    label: 'Generations',
    value: settings.wholeNumber('compare.generations', 100, 0, MOST_GENERATIONS),
    most: MOST_GENERATIONS,
    onEnter: () => compare(),
  });
  const checksAll = new Observable(false);
  const reference = section.group();
  reference.readout({
    value: new Observable('The plain reference checks windows of a board this large, unless told to:'),
  });
  reference.checkbox({ label: 'Check every cell (slow)', value: checksAll });
  const readFault = addFaultControls(app, section);
  section.button({ label: 'Compare GPU with CPU', run: () => compare() });
  const note = new Observable('');
  section.readout({ value: note });

  const wholeBoardLimit = (): number => (checksAll.value ? MAX_REFERENCE_CELLS : DEFAULT_WHOLE_BOARD_LIMIT);
  const explain = (): void => {
    const cells = simulation.state.width * simulation.state.height;
    reference.visible = cells > DEFAULT_WHOLE_BOARD_LIMIT && cells <= MAX_REFERENCE_CELLS;
    const memory = formatBytes(device.value.memoryFor(simulation.state));
    note.value =
      cells <= wholeBoardLimit()
        ? 'Runs a copy of the board on the GPU, the fast CPU engine and the plain reference, and compares every cell.'
        : `Runs a copy of the board (${memory}) on the GPU and another on the fast CPU engine, and compares every cell.`;
  };
  checksAll.watch(explain);
  simulation.track(({ width, height }) => `${width}x${height}`).onChange(explain);
  simulation.track(({ revision }) => revision).onChange(() => (app.flaggedAreas.value = []));

  let isComparing = false;
  async function compare(): Promise<void> {
    if (isComparing) return;
    const count = generations.read();
    const fault = readFault(count);
    isComparing = true;
    try {
      if (!(await mayTakeMemory(app))) return;
      const compared = await simulation.hold('Comparing', (board, task) =>
        withReferenceInWorker(task.signal, (runReference) =>
          compareKeepingCells(board, {
            ...task,
            generations: count,
            fault: fault && { generation: board.generation + fault.after, ...fault.cell },
            createEngine: simulation.createEngine,
            wholeBoardLimit: wholeBoardLimit(),
            runReference,
          }),
        ),
      );
      showResult(app, compared);
    } finally {
      isComparing = false;
    }
  }
}

/** A tab that runs out of memory is ended without a word, so a copy past the page's limit for the CPU is asked about. */
async function mayTakeMemory({ simulation: { state }, device, dialogs }: App): Promise<boolean> {
  if (state.width * state.height <= MAX_REFERENCE_CELLS || !cpuRefusalOf(state)) return true;
  return dialogs.confirm({
    title: 'Compare a board this large?',
    message:
      `The CPU's copy takes about ${formatBytes(device.value.memoryFor(state))} of main memory. ` +
      'If there is not that much, the browser may close this tab, so save the board first.',
    action: 'Compare',
  });
}
