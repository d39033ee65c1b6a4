import { formatCompact, formatCount, formatSize } from '../../../core/text.ts';
import type { SimulationState } from '../../../simulation/state.ts';
import type { App } from '../../app.ts';
import { element } from '../../dom.ts';
import type { Progress } from '../../services/tasks.ts';
import { showHints } from './hints.ts';
import './status.css';

/** A rule with a longer name, such as a MAP, gets a line of its own. */
const LONGEST_SHORT_RULE = 24;
/** As a share of a digit's width. */
const COMMA_WIDTH = 0.6;

/** The status line, the simulation's progress bar and the line of hints. */
export function install(app: App): void {
  const { simulation, layout, lifecycle } = app;
  const addFigure = (label: string, name: string): HTMLElement => {
    const figure = layout.addStatus(label, 'lasting');
    figure.dataset.stat = name;
    return figure;
  };
  const size = addFigure('Size', 'size');
  const rule = addFigure('Rule', 'rule');
  const generation = addFigure('Generation', 'generation');
  const population = addFigure('Population', 'population');
  const speed = addFigure('Gen/s', 'speed');
  const method = layout.addStatus('Advancing');
  method.dataset.stat = 'method';

  const show = (state: SimulationState): void => {
    if (!lifecycle.isReady.value) return;
    showText(size, formatSize(state));
    showText(rule, state.rule.name);
    rule.classList.toggle('long-rule', state.rule.name.length > LONGEST_SHORT_RULE);
    showCount(generation, state.generation);
    // While a huge board runs, the last count stands, dimmed, until the next is in.
    population.classList.toggle('muted', state.population === null);
    if (state.population !== null) showCount(population, state.population);
    else if (!state.isRunning || !population.textContent) showText(population, '…');
    showText(speed, formatRate(state.generationsPerSecond));
    for (const figure of [population, speed]) holdWidth(figure, state.isRunning);
    showText(method, describeMethod(state));
  };
  simulation.subscribe(show);
  lifecycle.isReady.onChange(() => show(simulation.state));
  showSimulationTask(app);
  showHints(app);
}

function showText(figure: HTMLElement, text: string): void {
  if (figure.textContent !== text) figure.textContent = text;
}

/** The text stays plain digits, for scripts and for copying; the style sheet adds the commas. */
function showCount(figure: HTMLElement, count: number): void {
  if (figure.textContent === String(count)) return;
  const groups = formatCount(count).split(',');
  figure.replaceChildren(...groups.map((group) => element('span', { class: 'digits' }, group)));
}

/** In a run a figure never narrows, or the status line might wrap and unwrap, and shake the board. */
function holdWidth({ style, textContent, childElementCount }: HTMLElement, isRunning: boolean): void {
  const commas = Math.max(childElementCount - 1, 0);
  const width = (textContent?.length ?? 0) + commas * COMMA_WIDTH;
  const held = Number.parseFloat(style.minWidth) || 0;
  if (!isRunning) style.minWidth = '';
  else if (width > held) style.minWidth = `${width}ch`;
}

/** Nothing at the ordinary speeds, which always step. */
function describeMethod({ isRunning, isJumping, generationOnWay, generationsPerFrame, task }: SimulationState): string {
  if (task && generationOnWay !== null)
    return `${isJumping ? 'by jumps' : 'step by step'}, now at ${formatCount(generationOnWay)}`;
  if (!isRunning || generationsPerFrame === null) return '';
  return isJumping ? `by jumps of ${formatCount(generationsPerFrame)}` : 'step by step';
}

function formatRate(rate: number): string {
  // The digits of a jump's rate would crowd out the rest of the line, and change too fast to read.
  if (rate >= 1e6) return formatCompact(rate);
  return formatCount(rate < 10 ? Number(rate.toPrecision(2)) : Math.round(rate));
}

function showSimulationTask({ simulation, tasks }: App): void {
  let progress: Progress | null = null;
  simulation.subscribe(({ task }, previous) => {
    if (task?.label !== previous.task?.label) {
      progress?.finish();
      progress = task && tasks.show(task.label, () => simulation.cancel());
    }
    if (task) progress?.update(task.progress);
  });
}
