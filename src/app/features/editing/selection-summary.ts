import { readRegionInBands } from '../../../core/board.ts';
import type { Engine } from '../../../core/engine.ts';
import { isSameSize, type Rect } from '../../../core/geometry.ts';
import type { TaskOptions } from '../../../core/task.ts';
import { formatAmount, formatSize } from '../../../core/text.ts';
import type { App } from '../../app.ts';
import { element } from '../../dom.ts';
import { Lookout } from '../../lookout.ts';

/** Reading more than this between two batches would make a run stutter. */
const MOST_CELLS_IN_A_RUN = 4096 ** 2;

/** The selection's size and population, which follow the board. */
export function selectionSummary(app: App): HTMLElement {
  const { simulation, tools } = app;
  const size = element('span');
  const population = element('span', { class: 'selection-population' });
  const count = async (engine: Engine, task: TaskOptions): Promise<string> => {
    const region = tools.selection.value;
    if (!region) return '';
    if (region.width * region.height > MOST_CELLS_IN_A_RUN) {
      if (simulation.state.isRunning) return 'pause to count';
      population.textContent = 'counting…';
    }
    return formatAmount(await populationOf(engine, region, task), 'live cell');
  };

  tools.selection.watch((region) => {
    size.textContent = region ? formatSize(region) : 'Drag to select';
    if (!region) population.textContent = '';
  });
  tools.selection
    .map((region) => region !== null)
    .whileSet(() => {
      const lookout = new Lookout(app, { ask: count, onAnswer: (text) => (population.textContent = text) });
      return [tools.selection.onChange(() => lookout.refresh()), () => lookout.stop()];
    });
  return element('span', { class: 'edit-bar-note selection-summary muted figure' }, size, population);
}

async function populationOf(engine: Engine, region: Rect, task: TaskOptions): Promise<number> {
  if (isSameSize(region, engine)) return engine.population(task);
  let population = 0;
  for await (const { cells } of readRegionInBands(engine, region, task)) population += cells.population();
  return population;
}
