import { explainCell, readNeighbourhood } from '../../../analysis/explain.ts';
import { isSameSize, type Point } from '../../../core/geometry.ts';
import { formatCell } from '../../../core/text.ts';
import { paintFrame } from '../../../view/marks.ts';
import type { Mark } from '../../../view/overlay.ts';
import type { App } from '../../app.ts';
import { tooltipOf } from '../../commands/command.ts';
import { addLargeCard } from '../../large-card.ts';
import { refresher } from '../../refresher.ts';
import { describeNext, describeNow, ExplanationCard } from './card.ts';
import './inspector.css';

export function install(app: App): void {
  const { layout, panel, settings, tools, viewer } = app;
  const coordinates = layout.addStatus('Cell');
  coordinates.dataset.stat = 'cell';
  const showCoordinates = (): void => {
    const cell = viewer.pointing.cell.value;
    coordinates.textContent = cell && !viewer.showsTorus.value ? formatCell(cell) : '';
  };
  for (const source of [viewer.pointing.cell, viewer.showsTorus]) source.watch(showCoordinates);

  const isOn = settings.flag('explain-cells', false);
  const card = new ExplanationCard(() => (isOn.value = false));
  const label = 'Explain cells';
  const toggle = addLargeCard(app, { card: card.element, isOn, order: 3, icon: 'explain', label, keys: ['I'] });
  const hint = tooltipOf(toggle, 'Show why the cell under the pointer lives or dies');
  panel.section('Understand').checkbox({ label, hint, value: isOn });

  isOn.whileSet(() => explainPointedCells(app, card));
  // A finger can only point by tapping, and the pencil's tap would change the cell.
  isOn.onChange((value) => {
    if (value && matchMedia('(hover: none)').matches) tools.current.value = tools.hand;
  });
}

/** Keeps the card up to date for the cell last pointed at. Returns the functions that stop it. */
function explainPointedCells({ layout, notices, simulation, viewer }: App, card: ExplanationCard): (() => void)[] {
  const { pointing } = viewer;
  let cell: Point | null = null;

  const explain = async (): Promise<void> => {
    const { engine, isLost, isRunning } = simulation.state;
    const place = cell;
    if (!place || isLost) return card.showPrompt();
    try {
      const neighbourhood = await readNeighbourhood(engine, place);
      const explanation = explainCell(neighbourhood, engine.rule);
      card.show(place, neighbourhood, explanation);
      if (!isRunning) layout.announce(`${describeNow(explanation)} ${describeNext(explanation)}`);
    } catch (error) {
      // A board that was replaced meanwhile refuses the read, and the new one is read next.
      if (engine === simulation.state.engine) notices.report(error);
    }
  };
  const refresh = refresher(notices, explain);
  const pointAt = (pointed: Point | null): void => {
    cell = pointed;
    viewer.overlay.redraw();
    refresh();
  };
  const paint: Mark = (context, camera, theme) => {
    if (!cell) return;
    paintFrame(context, camera, { x: cell.x - 1, y: cell.y - 1, width: 3, height: 3 }, theme);
    paintFrame(context, camera, { ...cell, width: 1, height: 1 }, theme);
  };

  pointAt(pointing.cell.value);
  return [
    viewer.overlay.add(paint),
    pointing.cell.onChange((pointed) => pointed && pointAt(pointed)),
    simulation.subscribe((state, previous) => {
      if (!isSameSize(state, previous)) pointAt(pointing.cell.value);
      else if (state.generation !== previous.generation || state.revision !== previous.revision) refresh();
    }),
  ];
}
