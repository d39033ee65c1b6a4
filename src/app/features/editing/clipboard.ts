import { BAND_HEIGHT } from '../../../core/board.ts';
import { InputError } from '../../../core/errors.ts';
import type { Rect, Size } from '../../../core/geometry.ts';
import { isSameRule } from '../../../core/rule.ts';
import { formatAmount } from '../../../core/text.ts';
import { isArray, ORIGIN, type Pattern } from '../../../formats/pattern.ts';
import { fitsOn, patchesAt } from '../../../formats/place.ts';
import { bandsToRle } from '../../../formats/rle/write.ts';
import { MIDDLE_BUTTON } from '../../../view/navigation.ts';
import type { App } from '../../app.ts';
import { isKeyboardTaken } from '../../commands/keyboard.ts';
import { isTextField } from '../../dom.ts';
import { FILE_TOPIC, readWithOverride, replaceBoard, tellOfReplacement } from '../../open-pattern.ts';
import { copyText } from '../../services/system-clipboard.ts';
import { Clip, MAX_CLIP_CELLS } from './clip.ts';
import type { Ghost } from './ghost.ts';
import type { Selection } from './selection.ts';

interface Copy {
  readonly clip: Clip;
  readonly text: string;
}

const TOPIC = 'clipboard';

/**
 * Cut, copy and paste. Cells copied in this page are pasted as a ghost, as is any pattern while the user is
 * selecting or pasting. Other text opens like a file.
 */
export class Clipboard {
  readonly #app: App;
  readonly #ghost: Ghost;
  #last: Copy | null = null;
  /** A copy that the system's clipboard has not taken yet, or has refused. It is newer than whatever is there. */
  #unsent: Promise<Copy> | null = null;

  constructor(app: App, selection: Selection, ghost: Ghost) {
    const { lifecycle, notices } = app;
    this.#app = app;
    this.#ghost = ghost;
    const onPaste = (event: ClipboardEvent): void => {
      if (isKeyboardTaken() || !event.clipboardData) return;
      event.preventDefault();
      const [file] = event.clipboardData.files;
      const text = event.clipboardData.getData('text/plain');
      const isEditing = selection.isInUse || ghost.clip.value !== null;
      void notices.attempt(() => this.#receive(file && !isPictureOf(text, file) ? file : text, isEditing));
    };
    const { signal } = lifecycle;
    document.addEventListener('paste', onPaste, { signal });
    // Chrome pastes on the first of these, and Firefox on the second.
    for (const type of ['mouseup', 'auxclick'] as const) addEventListener(type, preventMiddlePaste, { signal });
    addEventListener('blur', () => (this.#unsent = null), { signal });
  }

  async copy(region: Rect): Promise<void> {
    await this.#send(this.#read(region));
  }

  async cut(region: Rect): Promise<void> {
    const { simulation } = this.#app;
    // If the board advanced between copying and clearing, other cells would be cleared than were copied.
    simulation.pause();
    const copying = this.#read(region);
    const clearing = copying.then(() => simulation.apply({ kind: 'clear', region }, { label: 'Cut' }));
    await Promise.all([this.#send(copying), clearing]);
  }

  /** For the Paste button, which has no event to take the text from. */
  async paste(): Promise<void> {
    const text = await readSystemClipboard();
    if (text === null && !this.#last) {
      throw new InputError('The browser does not let the page read the clipboard. Press Ctrl+V instead.');
    }
    await this.#receive(text ?? this.#last?.text ?? '', true);
  }

  #read(region: Rect): Promise<Copy> {
    return this.#app.simulation.hold('Copying', async (engine, task) => {
      const clip = await Clip.read(engine, region, task);
      const bands = clip.patches(ORIGIN, { width: clip.width, height: BAND_HEIGHT });
      this.#last = { clip, text: await bandsToRle(clip, bands, engine.rule, { signal: task.signal }) };
      return this.#last;
    });
  }

  async #send(copying: Promise<Copy>): Promise<void> {
    this.#unsent = copying;
    const sending = copyText(copying.then(({ text }) => text));
    const [{ clip }, isSent] = await Promise.all([copying, sending]).catch((error: unknown) => {
      if (this.#unsent === copying) this.#unsent = null;
      throw error;
    });
    if (isSent && this.#unsent === copying) this.#unsent = null;
    const cells = formatAmount(clip.population, 'live cell');
    const where = isSent ? ' as RLE' : ", for this page alone: the browser refused the system's clipboard";
    this.#app.notices.show(`Copied ${cells}${where}.`, { topic: TOPIC });
  }

  async #receive(source: string | Blob, isEditing: boolean): Promise<void> {
    const app = this.#app;
    const own = (await this.#unsent) ?? (isCopyOf(this.#last?.text ?? null, source) ? this.#last : null);
    if (own) return this.#ghost.lift(own.clip);
    if (typeof source === 'string' && source.trim() === '') throw new InputError('The clipboard holds no text.');

    app.notices.dismiss(FILE_TOPIC);
    const pattern = await readWithOverride(app, source);
    if (!pattern) return;
    if (pattern.population === 0 && !pattern.torus) throw new InputError('The pasted pattern has no live cells.');
    const canFloat = suitsGhost(pattern, app.simulation.state);
    if (canFloat && (isEditing || isCopyOf(app.copiedObject.value, source))) return this.#lift(pattern);

    const addInstead = async (): Promise<void> => {
      await app.simulation.undo();
      await this.#lift(pattern);
    };
    const mayBeMeantToAdd = canFloat && app.simulation.state.population !== 0;
    if (!(await replaceBoard(app, pattern))) return;
    this.#ghost.drop();
    const offers = mayBeMeantToAdd ? [{ label: 'Add it instead', run: addInstead }] : [];
    tellOfReplacement(app, 'The pasted pattern has replaced the board.', offers);
  }

  async #lift(pattern: Pattern): Promise<void> {
    const app = this.#app;
    const { rule, namesRule, warnings } = pattern;
    this.#ghost.lift(
      await app.tasks.run('Reading', (task) => Clip.gather(pattern.bounds, patchesAt(pattern, ORIGIN, task))),
    );
    for (const warning of warnings) app.notices.show(warning, { kind: 'warning' });
    if (namesRule && !isSameRule(rule, app.simulation.state.rule)) {
      app.notices.show(`The pattern is meant for ${rule.name}, but this board's rule is another.`, {
        kind: 'warning',
        topic: TOPIC,
        actions: [{ label: 'Use its rule', run: () => app.simulation.apply({ kind: 'rule', rule }) }],
      });
    }
  }
}

/** Windows hands text back with other line ends. */
function isCopyOf(copied: string | null, pasted: string | Blob): boolean {
  return typeof pasted === 'string' && pasted.replaceAll('\r', '') === copied;
}

/** On Linux, letting go of the middle button pastes whatever text was last selected, in any window. */
function preventMiddlePaste(event: MouseEvent): void {
  if (event.button === MIDDLE_BUTTON && !isTextField(event.target)) event.preventDefault();
}

/** A spreadsheet copies its cells both as text and as a picture. A file manager's text is only the file's name. */
function isPictureOf(text: string, file: File): boolean {
  return file.type.startsWith('image/') && text.trim() !== '' && !text.includes(file.name);
}

/** A file that names a torus is a whole board, but a grid's size may only be that of its pattern. */
function suitsGhost(pattern: Pattern, board: Size): boolean {
  const isBoard = pattern.torus !== null && !isArray(pattern);
  return !isBoard && pattern.population > 0 && pattern.population <= MAX_CLIP_CELLS && fitsOn(pattern, board);
}

async function readSystemClipboard(): Promise<string | null> {
  try {
    return await navigator.clipboard.readText();
  } catch {
    return null;
  }
}
