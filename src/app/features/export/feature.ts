import { Observable } from '../../../core/observable.ts';
import { formatSize } from '../../../core/text.ts';
import { encodePictureFromCopy, MEDIA_TYPES } from '../../../formats/pictures/picture.ts';
import {
  DEFAULT_DELAY,
  LONGEST_DELAY,
  type PictureFormat,
  type PictureOptions,
  planPicture,
  SHORTEST_DELAY,
} from '../../../formats/pictures/plan.ts';
import type { App } from '../../app.ts';
import type { Field } from '../../panel/field.ts';
import { collectBlob, fileNameFor, saveFile } from '../../services/download.ts';
import { checkFitsClipboard, copyPng } from './clipboard.ts';
import { addPictureControls } from './picture-controls.ts';

const GENERATIONS = { label: 'Generations', hint: 'How far the animation runs', least: 0, most: 1_000_000_000 };
const STRIDE = { label: 'Stride', hint: 'Generations from one frame to the next', least: 1, most: GENERATIONS.most };
const DELAY = { label: 'Delay (ms)', hint: 'How long each frame shows', least: SHORTEST_DELAY, most: LONGEST_DELAY };

export function install(app: App): void {
  const section = app.panel.section('Export');
  const readPicture = addPictureControls(app, section);
  const stills = section.row();
  stills.button({ label: 'Export PNG', run: () => download(app, 'png', readPicture()) });
  stills.button({ label: 'Copy PNG', run: () => copy(app, readPicture()) });
  section.separator();

  const addNumber = (name: string, initial: number, options: typeof DELAY): Field<number> => {
    const value = app.settings.wholeNumber(`export.${name}`, initial, options.least, options.most);
    return section.wholeNumber({ ...options, value });
  };
  const generations = addNumber('generations', 60, GENERATIONS);
  const stride = addNumber('stride', 1, STRIDE);
  const delay = addNumber('delay', DEFAULT_DELAY, DELAY);
  const readAnimation = (): PictureOptions => ({
    ...readPicture(),
    generations: generations.read(),
    stride: stride.read(),
    delay: delay.read(),
  });
  const animations = section.row();
  animations.button({ label: 'Export GIF', run: () => download(app, 'gif', readAnimation()) });
  const canEncodeVideo = typeof VideoEncoder !== 'undefined';
  animations.button({
    label: 'Export WebM',
    hint: canEncodeVideo ? undefined : 'This browser cannot encode video',
    run: () => download(app, 'webm', readAnimation()),
    isAvailable: new Observable(canEncodeVideo),
  });
}

async function download(app: App, format: PictureFormat, options: PictureOptions): Promise<void> {
  const file = await makeFile(app, format, options);
  await saveFile(file.name, file);
}

async function copy(app: App, options: PictureOptions): Promise<void> {
  const plan = planPicture('png', app.simulation.state, options);
  checkFitsClipboard(plan);
  await copyPng(() => makeFile(app, 'png', options));
  app.notices.show(`Copied a picture of ${formatSize(plan)} pixels.`, { topic: 'export' });
}

function makeFile({ simulation }: App, format: PictureFormat, options: PictureOptions): Promise<File> {
  return simulation.hold('Exporting', async (engine, task) => {
    const plan = planPicture(format, engine, options);
    const blob = await collectBlob(encodePictureFromCopy(engine, simulation.createEngine, plan, task));
    task.signal?.throwIfAborted();
    return new File([blob], fileNameFor(simulation.state, format), { type: MEDIA_TYPES[format] });
  });
}
