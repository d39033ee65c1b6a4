import type { Engine } from '../../../core/engine.ts';
import { Observable } from '../../../core/observable.ts';
import type { TaskOptions } from '../../../core/task.ts';
import { formatSize } from '../../../core/text.ts';
import { encodeColorPicture, encodePictureFromCopy, MEDIA_TYPES } from '../../../formats/pictures/picture.ts';
import { type PictureFormat, planColorPicture, planPicture } from '../../../formats/pictures/plan.ts';
import type { App } from '../../app.ts';
import { collectBlob, fileNameFor, saveFile } from '../../services/download.ts';
import { type Animation, addAnimationControls } from './animation-controls.ts';
import { checkFitsClipboard, copyPng } from './clipboard.ts';
import { addPictureControls, type Picture } from './picture-controls.ts';
import { planShots } from './shot.ts';
import { viewFrames } from './view-frames.ts';

/** All that the user has chosen for one file. */
interface Order {
  readonly format: PictureFormat;
  readonly picture: Picture;
  readonly animation: Animation;
}

/** A run goes on for a moment after the click, and a spaceship that is followed must still be in the middle. */
const STILL: Animation = { move: 'follows' };

export function install(app: App): void {
  const section = app.panel.section('Export');
  const { isOfView, read: readPicture } = addPictureControls(app, section);
  const orderStill = (): Order => ({ format: 'png', picture: readPicture(), animation: STILL });
  const stills = section.row();
  stills.button({ label: 'Export PNG', run: () => download(app, orderStill()) });
  stills.button({ label: 'Copy PNG', run: () => copy(app, orderStill()) });
  section.separator();

  const readAnimation = addAnimationControls(app, section, isOfView);
  const downloadAnimation = (format: PictureFormat): Promise<void> =>
    download(app, { format, picture: readPicture(), animation: readAnimation() });
  const animations = section.row();
  animations.button({ label: 'Export GIF', run: () => downloadAnimation('gif') });
  const canEncodeVideo = typeof VideoEncoder !== 'undefined';
  animations.button({
    label: 'Export WebM',
    hint: canEncodeVideo ? undefined : 'This browser cannot encode video',
    run: () => downloadAnimation('webm'),
    isAvailable: new Observable(canEncodeVideo),
  });
}

async function download(app: App, order: Order): Promise<void> {
  const file = await makeFile(app, order);
  await saveFile(file.name, file);
}

async function copy(app: App, order: Order): Promise<void> {
  const { picture } = order;
  const size = picture.kind === 'view' ? picture.pixels : planPicture('png', app.simulation.state, picture.options);
  checkFitsClipboard(size);
  await copyPng(() => makeFile(app, order));
  app.notices.show(`Copied a picture of ${formatSize(size)} pixels.`, { topic: 'export' });
}

function makeFile(app: App, order: Order): Promise<File> {
  const { simulation } = app;
  return simulation.hold('Exporting', async (engine, task) => {
    const blob = await collectBlob(encode(app, engine, order, task));
    task.signal?.throwIfAborted();
    return new File([blob], fileNameFor(simulation.state, order.format), { type: MEDIA_TYPES[order.format] });
  });
}

function encode(app: App, engine: Engine, order: Order, task: TaskOptions): AsyncIterable<Uint8Array> {
  const { format, picture, animation } = order;
  if (picture.kind === 'view') {
    const plan = planColorPicture(format, picture.pixels, animation, animation.framesAtRest);
    const shots = planShots(picture.view, plan, animation.move);
    // The frames tell the progress.
    return encodeColorPicture(viewFrames(app, engine, shots, plan, task), plan, { signal: task.signal });
  }
  const { createEngine, jumper } = app.simulation;
  const plan = planPicture(format, engine, { ...picture.options, ...animation });
  return encodePictureFromCopy(engine, createEngine, plan, task, (copy) => ({
    step: (generations = 1, options = {}) => jumper.advance(copy, generations, options),
  }));
}
