import { formatBytes } from '../../../core/text.ts';
import { DEFAULT_BUDGET } from '../../../simulation/history/history.ts';
import type { Risk } from '../../../simulation/state.ts';
import type { App } from '../../app.ts';

const MIB = 2 ** 20;
const LARGEST_BUDGET_MIB = 8192;
const TOO_LARGE_TOPIC = 'too large for history';

/** Shows and sets the memory that history may take, and says when that is too little. */
export function addBudget(app: App): void {
  const { simulation, panel, settings, notices, dialogs } = app;
  const section = panel.section('History');
  const budget = settings.wholeNumber('historyBudgetMiB', DEFAULT_BUDGET / MIB, 1, LARGEST_BUDGET_MIB);
  section.wholeNumber({
    label: 'Budget (MiB)',
    hint: 'The most memory that history may take. Old checkpoints are thinned out to stay within it.',
    value: budget,
    least: 1,
    most: LARGEST_BUDGET_MIB,
  });
  budget.watch((mib) => void notices.attempt(() => simulation.setHistoryBudget(mib * MIB)));

  section.readout({ label: 'In use', value: simulation.track(({ history }) => formatBytes(history.bytes)) });
  simulation.subscribe(({ history }, previous) => {
    if (history.holdsBoard === previous.history.holdsBoard) return;
    if (history.holdsBoard) notices.dismiss(TOO_LARGE_TOPIC);
    else notices.show(tooLarge('This board', history.budget), { kind: 'warning', topic: TOO_LARGE_TOPIC });
  });

  simulation.guard((risk) =>
    dialogs.confirm({
      title: risk.cannotBeUndone ? 'This cannot be undone' : 'Too large to autosave',
      message: describeRisk(risk, simulation.state.history.budget),
      action: 'Go ahead',
    }),
  );
}

function describeRisk({ label, cannotBeUndone, cannotBeKept }: Risk, budget: number): string {
  const noWayBack =
    `History’s budget of ${formatBytes(budget)} has no room for the present board, so “${label}” cannot be undone. ` +
    'To keep the board, cancel and save it, or raise the budget in the History folder.';
  return [cannotBeUndone ? noWayBack : '', cannotBeKept ? tooLarge('The new board', budget) : ''].join(' ').trim();
}

function tooLarge(subject: string, budget: number): string {
  return (
    `${subject} takes more than half of history’s budget of ${formatBytes(budget)}, so it cannot be autosaved, ` +
    'stepped back or recovered after a failure. The budget can be raised in the History folder.'
  );
}
