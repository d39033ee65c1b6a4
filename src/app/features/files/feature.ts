import './files.css';
import { TorusLifeError } from '../../../core/errors.ts';
import { FORMATS_TO_WRITE, WRITABLE_FORMATS } from '../../../formats/write.ts';
import type { App } from '../../app.ts';
import { element } from '../../dom.ts';
import { addPattern, FILE_TOPIC, openPattern } from '../../open-pattern.ts';
import { saveBoard } from '../../save-board.ts';
import { showDescription } from './description-card.ts';
import { acceptDrops } from './drop.ts';

type Use = (app: App, input: Blob | string) => Promise<unknown>;

export function install(app: App): void {
  const pickFile = addFilePicker(app);
  const row = app.panel.section('files').row();
  const save = { label: 'Save', hint: 'Download a snapshot of the board', keys: ['Mod+S'] };
  const load = { label: 'Load', hint: 'Open a file, or drop one on the page', keys: ['Mod+O'] };
  row.button(app.commands.add({ ...save, group: 'General', run: () => saveBoard(app, 'snapshot') }));
  row.button(app.commands.add({ ...load, group: 'General', run: () => pickFile(openPattern) }));

  const folder = app.panel.section('File');
  const format = app.settings.choice('files.format', 'rle', FORMATS_TO_WRITE);
  const gzip = app.settings.flag('files.gzip', false);
  const options = FORMATS_TO_WRITE.map((value) => {
    const { label, extension } = WRITABLE_FORMATS[value];
    return { label: `${label} (${extension})`, value };
  });
  folder.select({ label: 'File format', value: format, options });
  folder.checkbox({ label: 'Gzip', value: gzip });
  folder.button({ label: 'Save as', run: () => saveBoard(app, format.value, gzip.value) });
  folder.separator();
  folder.button({
    label: 'Place a file on this board',
    hint: 'Adds its cells to those that are here',
    run: () => pickFile(addPattern),
  });

  acceptDrops(app, (input, isShiftHeld) => receive(app, input, isShiftHeld ? addPattern : openPattern));
  showDescription(app);
}

/** The picker has no filter, because files are recognised by content and phones grey out extensions they do not know. */
function addFilePicker(app: App): (use: Use) => void {
  const input = element('input', { type: 'file', hidden: '' });
  document.body.append(input);
  let currentUse: Use = openPattern;
  input.addEventListener('change', () => {
    const [file] = input.files ?? [];
    // Otherwise choosing the same file again would not be a change.
    input.value = '';
    if (file) void receive(app, file, currentUse);
    currentUse = openPattern;
  });
  return (use) => {
    currentUse = use;
    input.click();
  };
}

async function receive(app: App, input: Blob | string, use: Use): Promise<void> {
  try {
    await use(app, input);
  } catch (error) {
    if (error instanceof TorusLifeError && input instanceof File) error.message = `${input.name}: ${error.message}`;
    app.notices.report(error, FILE_TOPIC);
  }
}
