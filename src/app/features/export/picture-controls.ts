import { InputError, TorusLifeError } from '../../../core/errors.ts';
import { type Rect, wholeRect } from '../../../core/geometry.ts';
import { parseWholeNumbers } from '../../../core/numbers.ts';
import { Observable } from '../../../core/observable.ts';
import { formatSize } from '../../../core/text.ts';
import { THEME_IDS, THEMES } from '../../../core/themes.ts';
import { type PictureOptions, planPicture } from '../../../formats/pictures/plan.ts';
import type { App } from '../../app.ts';
import type { Section } from '../../panel/section.ts';
import { cellsInView, handyScale, scaleOfView } from './framing.ts';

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

const COLOURS = [
  { value: 'screen', label: 'As on screen' } as const,
  ...THEME_IDS.map((id) => ({ value: id, label: THEMES[id].label })),
];

/** Adds the choices that stills and animations share. Returns what reads them. */
export function addPictureControls(app: App, section: Section): () => PictureOptions {
  const { panel, settings, theme, viewer, tools } = app;
  const area = new Observable<(typeof AREAS)[number]['value']>('view');
  const region = new Observable(cellsInView(viewer.camera.value));
  const scale = settings.choice('export.scale', 'automatic', SCALE_VALUES);
  const colours = settings.choice('export.colours', 'light', ['screen', ...THEME_IDS]);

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
  section.select({ label: 'Scale', value: scale, options: SCALES });
  section.select({ label: 'Colours', value: colours, options: COLOURS });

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
      theme: colours.value === 'screen' ? theme.value : colours.value,
    };
  };

  const note = new Observable('');
  section.steadyNote(note);
  const isOpen = panel.isOpen('Export');
  const explain = (): void => {
    if (!isOpen.value) return;
    try {
      const plan = planPicture('png', viewer.camera.value.board, chosenOptions());
      note.value = `${formatSize(plan.region)} cells, ${formatSize(plan)} pixels`;
    } catch (error) {
      if (!(error instanceof TorusLifeError)) throw error;
      note.value = error.message;
    }
  };
  for (const source of [isOpen, area, region, scale, viewer.camera, tools.selection]) source.onChange(explain);

  return () => {
    if (area.value === 'region') regionField.read();
    return chosenOptions();
  };
}
