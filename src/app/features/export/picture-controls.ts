import { InputError, TorusLifeError } from '../../../core/errors.ts';
import { type Rect, type Size, wholeRect } from '../../../core/geometry.ts';
import { parseWholeNumbers } from '../../../core/numbers.ts';
import { Observable } from '../../../core/observable.ts';
import { formatSize } from '../../../core/text.ts';
import { THEME_IDS, THEMES, type ThemeId } from '../../../core/themes.ts';
import { type PictureOptions, planPicture } from '../../../formats/pictures/plan.ts';
import { paletteOf } from '../../../view/display.ts';
import type { App } from '../../app.ts';
import type { Section } from '../../panel/section.ts';
import { watchExportView } from './export-view.ts';
import { cellsInView, handyScale, scaleOfView } from './framing.ts';
import { type ShotView, screenResolution } from './shot.ts';

/** An exact picture of some cells, or one of the view as the screen draws it. */
export type Picture =
  | { readonly kind: 'cells'; readonly options: PictureOptions }
  | { readonly kind: 'view'; readonly view: ShotView; readonly pixels: Size };

export interface PictureControls {
  readonly isOfView: Observable<boolean>;
  read(): Picture;
}

const AREAS = [
  { value: 'view', label: 'The view' },
  { value: 'board', label: 'Whole board' },
  { value: 'selection', label: 'Selection' },
  { value: 'region', label: 'Region…' },
] as const;

const SCALES = [
  { value: 'automatic', label: 'Automatic' } as const,
  ...[32, 16, 8, 4, 3, 2].map((pixels) => ({ value: pixels, label: `${pixels} pixels a cell` })),
  { value: 1, label: '1 pixel a cell' },
  ...[2, 4, 8, 16, 32, 64, 128].map((cells) => ({ value: 1 / cells, label: `1/${cells}, by density` })),
];
const SCALE_VALUES = SCALES.map(({ value }) => value);

const FIXED_RESOLUTIONS = [
  { width: 640, height: 360, name: 'small' },
  { width: 1280, height: 720, name: 'HD' },
  { width: 1920, height: 1080, name: 'Full HD' },
  { width: 2560, height: 1440, name: 'QHD' },
  { width: 3840, height: 2160, name: '4K' },
  { width: 480, height: 480, name: 'square' },
  { width: 1080, height: 1080, name: 'square' },
  { width: 1080, height: 1920, name: 'upright' },
].map(({ name, ...pixels }) => ({
  value: `${pixels.width}x${pixels.height}`,
  label: `${formatSize(pixels)}, ${name}`,
  pixels,
}));
const RESOLUTIONS = [{ value: 'screen', label: "The screen's" }, ...FIXED_RESOLUTIONS];
const RESOLUTION_VALUES = RESOLUTIONS.map(({ value }) => value);

const COLOURS = [
  { value: 'screen', label: 'As on screen' } as const,
  ...THEME_IDS.map((id) => ({ value: id, label: THEMES[id].label })),
];

/** Adds the choices that stills and animations share. */
export function addPictureControls(app: App, section: Section): PictureControls {
  const { panel, settings, viewer, tools } = app;
  const area = new Observable<(typeof AREAS)[number]['value']>('view');
  const region = new Observable(cellsInView(viewer.camera.value));
  const scale = settings.choice('export.scale', 'automatic', SCALE_VALUES);
  const resolution = settings.choice<string>('export.resolution', 'screen', RESOLUTION_VALUES);
  const chosenColours = settings.choice('export.colours', 'unchosen', ['unchosen', 'screen', ...THEME_IDS]);
  const colours = new Observable<ThemeId | 'screen'>('screen');
  const isOfView = new Observable(true);
  const exportView = watchExportView(app);

  section.select({ label: 'Area', value: area, options: AREAS });
  const regionField = section.field({
    label: 'Region',
    hint: 'x, y, width, height. It may cross the edges.',
    value: region,
    parse: (text) => parseWholeNumbers('Region', text, ['x', 'y', 'width', 'height']),
    format: ({ x, y, width, height }) => [x, y, width, height].join(', '),
  });
  area.watch((chosen) => {
    regionField.visible = chosen === 'region';
    region.value = tools.selection.value ?? cellsInView(viewer.camera.value);
  });
  const scaleList = section.select({ label: 'Scale', value: scale, options: SCALES });
  const resolutionList = section.select({ label: 'Resolution', value: resolution, options: RESOLUTIONS });
  const hint = 'With a theme, or any area but the view, the picture has the cells alone, exactly';
  const colourList = section.select({ label: 'Colours', hint, value: colours, options: COLOURS });
  // Until the user chooses, the view is as on screen, and any other area is black on white.
  colourList.input.addEventListener('change', () => (chosenColours.value = colours.value));
  const showWhatApplies = (): void => {
    const usual = area.value === 'view' ? 'screen' : 'light';
    colours.value = chosenColours.value === 'unchosen' ? usual : chosenColours.value;
    isOfView.value = area.value === 'view' && colours.value === 'screen';
    scaleList.visible = !isOfView.value;
    resolutionList.visible = isOfView.value;
  };
  for (const source of [area, chosenColours]) source.watch(showWhatApplies);

  const chosenCells = (): Rect => {
    if (area.value === 'view') return cellsInView(viewer.camera.value);
    if (area.value === 'board') return wholeRect(viewer.camera.value.board);
    if (area.value === 'region') return region.value;
    if (tools.selection.value) return tools.selection.value;
    throw new InputError('Nothing is selected. Drag over some cells with the select tool.');
  };
  const chosenOptions = (): PictureOptions => {
    const cells = chosenCells();
    const automatic = area.value === 'view' ? scaleOfView(viewer.camera.value) : handyScale(cells);
    return {
      region: cells,
      scale: scale.value === 'automatic' ? automatic : scale.value,
      theme: colours.value === 'screen' ? paletteOf(viewer.display.value) : colours.value,
    };
  };
  const chosenPixels = (): Size =>
    FIXED_RESOLUTIONS.find(({ value }) => value === resolution.value)?.pixels ?? screenResolution(exportView());
  const describe = (): string => {
    if (isOfView.value) return `What you see, without the controls: ${formatSize(chosenPixels())} pixels`;
    const plan = planPicture('png', viewer.camera.value.board, chosenOptions());
    return `The cells alone: ${formatSize(plan.region)} cells, ${formatSize(plan)} pixels`;
  };

  const note = new Observable('');
  section.steadyNote(note);
  const isOpen = panel.isOpen('Export');
  const explain = (): void => {
    if (!isOpen.value) return;
    try {
      note.value = describe();
    } catch (error) {
      if (!(error instanceof TorusLifeError)) throw error;
      note.value = error.message;
    }
  };
  // The display changes with the clearing, as the camera need not.
  const sources = [isOpen, isOfView, area, region, scale, resolution, viewer.camera, viewer.display, tools.selection];
  for (const source of sources) source.onChange(explain);
  explain();

  const read = (): Picture => {
    if (isOfView.value) return { kind: 'view', view: exportView(), pixels: chosenPixels() };
    if (area.value === 'region') regionField.read();
    return { kind: 'cells', options: chosenOptions() };
  };
  return { isOfView, read };
}
