import { costOfLink } from '../../../link/cost.ts';
import { linkToBoard } from '../../../link/describe.ts';
import { formatLink, type Link } from '../../../link/link.ts';
import { lookOf } from '../../../link/look.ts';
import type { App } from '../../app.ts';
import { element } from '../../dom.ts';
import type { Section } from '../../panel/section.ts';
import { saveBoard } from '../../save-board.ts';
import { copyText } from '../../services/system-clipboard.ts';

const TOPIC = 'share';
const NO_LINK = 'This board is too much for a link, so none was copied. A snapshot file holds it exactly: send that.';
const SLOW_LINK = 'It may take a while to open, and will ask first.';

export function addSharing(app: App, row: Section): void {
  row.button({ label: 'Share', hint: 'Copy a link to this board, with its colours and view', run: () => share(app) });
}

async function share(app: App): Promise<void> {
  const { notices } = app;
  notices.dismiss(TOPIC);
  const making = makeLink(app);
  // The clipboard is promised its text during the press. A promise that is broken leaves it as it was.
  const address = making.then((link) => (link ? addressOf(link) : Promise.reject(new Error(NO_LINK))));
  const isCopied = await copyText(address).catch(() => false);
  const link = await making;
  if (!link) {
    const actions = [{ label: 'Save a snapshot', run: () => saveBoard(app, 'snapshot') }];
    notices.show(NO_LINK, { kind: 'warning', topic: TOPIC, actions });
    return;
  }
  const caveat = (await costOfLink(link, app.simulation.state)).isSlow ? [SLOW_LINK] : [];
  if (isCopied) {
    notices.show(['Link copied.', ...caveat].join(' '), { topic: TOPIC });
    return;
  }
  const value = addressOf(link);
  const field = element('input', { class: 'input', 'aria-label': 'Link', readonly: '', autofocus: '', value });
  app.dialogs.open({ title: 'Copy this link', content: [...caveat, field] });
  field.select();
}

function addressOf(link: Link): string {
  return Object.assign(new URL(location.href), { hash: formatLink(link) }).href;
}

function makeLink(app: App): Promise<Link | null> {
  const { simulation } = app;
  return simulation.hold('Making the link', async (engine, task) => {
    const look = lookOf(app);
    const board = await linkToBoard(engine, { recipe: simulation.state.recipe, record: simulation.record() }, task);
    return board && { ...board, ...look };
  });
}
