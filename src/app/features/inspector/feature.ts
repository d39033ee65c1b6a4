import { explainCell, readNeighbourhood } from '../../../analysis/explain.ts';
import type { Point } from '../../../core/geometry.ts';
import { THEMES } from '../../../core/themes.ts';
import type { Camera } from '../../../view/camera.ts';
import type { App } from '../../app.ts';
import { paintFrame } from '../../stage/marks.ts';
import { addLargeCard } from '../../toolbar.ts';
import { describeNext, describeNow, ExplanationCard } from './card.ts';
import './inspector.css';

export function install(app: App): void {
  const { layout, panel, pointing, settings, tools } = app;
  const coordinates = layout.addStatus('Cell');
  coordinates.dataset.stat = 'cell';
  pointing.cell.watch((cell) => {
    coordinates.textContent = cell ? `${cell.x}, ${cell.y}` : '';
  });

  const isOn = settings.flag('explain-cells', false);
  const card = new ExplanationCard(() => (isOn.value = false));
  addLargeCard(app, { card: card.element, isOn, order: 3, icon: 'explain', label: 'Explain cells', key: 'I' });
  panel.section('Understand').checkbox({
    label: 'Explain cells',
    hint: 'Show why the cell under the pointer lives or dies (I)',
    value: isOn,
  });

  let stop: (() => void) | null = null;
  isOn.watch((value) => {
    stop?.();
    stop = value ? explainPointedCells(app, card) : null;
  });
  // A finger can only point by tapping, and the pencil's tap would change the cell.
  isOn.onChange((value) => {
    if (value && matchMedia('(hover: none)').matches) tools.current.value = tools.hand;
  });
}

/** Keeps the card true of the cell last pointed at, until the returned function is called. */
function explainPointedCells({ layout, notices, pointing, simulation, stage }: App, card: ExplanationCard): () => void {
  let cell: Point | null = null;
  let isReading = false;
  let isStale = false;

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
  const refresh = async (): Promise<void> => {
    isStale = true;
    if (isReading) return;
    isReading = true;
    while (isStale) {
      isStale = false;
      await explain();
    }
    isReading = false;
  };
  const pointAt = (pointed: Point | null): void => {
    cell = pointed;
    stage.overlay.redraw();
    void refresh();
  };
  const paint = (context: CanvasRenderingContext2D, camera: Camera): void => {
    if (!cell) return;
    const theme = THEMES[stage.theme.value];
    paintFrame(context, camera, { x: cell.x - 1, y: cell.y - 1, width: 3, height: 3 }, theme);
    paintFrame(context, camera, { ...cell, width: 1, height: 1 }, theme);
  };

  pointAt(pointing.cell.value);
  const undos = [
    stage.overlay.add(paint),
    pointing.cell.onChange((pointed) => pointed && pointAt(pointed)),
    simulation.subscribe((state, previous) => {
      if (state.width !== previous.width || state.height !== previous.height) pointAt(null);
      else if (state.generation !== previous.generation || state.revision !== previous.revision) void refresh();
    }),
  ];
  return () => {
    for (const undo of undos) undo();
  };
}
