import type { ObjectKind } from '../../analysis/census/objects.ts';
import type { Observable } from '../../core/observable.ts';
import type { Rule } from '../../core/rule.ts';
import { ORIGIN } from '../../formats/pattern.ts';
import { bandsToRle } from '../../formats/rle/write.ts';
import type { App } from '../app.ts';
import { copyText } from '../services/system-clipboard.ts';
import { findAgain, type Sighting } from './sighting.ts';

/** The object that a card speaks of. */
export interface Subject {
  readonly kind: ObjectKind;
  /** The rule under which it is an object. */
  readonly rule: Rule;
  /** Null if it is not on the board. */
  readonly sighting: Sighting | null;
}

const TOPIC = 'clipboard';

/** Follow, which only a spaceship has, and the two ways to copy an object. */
export function subjectButtons(
  app: App,
  subject: Pick<Observable<Subject | null>, 'value' | 'watch'>,
): HTMLButtonElement[] {
  const buttonFor = (label: string, hint: string, work: (subject: Subject) => unknown): HTMLButtonElement =>
    app.commands.button({ label, hint, run: () => subject.value && work(subject.value) });
  const followButton = buttonFor('Follow', 'Keep this spaceship in view', ({ sighting }) => follow(app, sighting));
  subject.watch((current) => (followButton.hidden = !current?.kind.speed || !current.sighting));
  return [
    followButton,
    buttonFor('Copy RLE', 'Copy it as a pattern', (current) => copy(app, 'RLE', rleOf(current))),
    buttonFor('Copy apgcode', 'Copy its code', ({ kind }) => copy(app, 'apgcode', Promise.resolve(kind.apgcode))),
  ];
}

/** A running spaceship has moved on since it was seen, so the board is held while the camera is told where it is. */
export async function follow(app: App, sighting: Sighting | null): Promise<void> {
  await app.simulation.hold(null, async (engine, task) => {
    const ship = sighting && (await findAgain(engine, sighting, task));
    if (ship) app.follow(ship.at);
  });
}

function rleOf({ kind, rule, sighting }: Subject): Promise<string> {
  const { cells } = sighting ?? kind;
  return bandsToRle(cells, [{ ...ORIGIN, cells }], rule);
}

async function copy({ copiedObject, notices }: App, what: string, text: Promise<string>): Promise<void> {
  const isCopied = await copyText(text);
  copiedObject.value = await text;
  if (isCopied) notices.show(`Copied the ${what}.`, { topic: TOPIC });
  else
    notices.show(`The browser refused the clipboard. The ${what} is:\n${await text}`, {
      kind: 'warning',
      topic: TOPIC,
    });
}
