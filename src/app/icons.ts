import { pathPicture } from '../view/elements.ts';

/** Outlines on a 20×20 grid. */
const ICONS = {
  pencil: 'M3 17l1-4L14 3l3 3L7 16zM12 5l3 3',
  eraser: 'M8 16.5l-5-5L11.5 3l6 6-7.5 7.5zM6.5 8l6 6M8 16.5h9',
  hand: 'M7 11V4.5a1.2 1.2 0 0 1 2.4 0V9V3.2a1.2 1.2 0 0 1 2.4 0V9V4.5a1.2 1.2 0 0 1 2.4 0V9.5V7a1.2 1.2 0 0 1 2.4 0v5.5a5.5 5.5 0 0 1-10 3l-3-4.5a1.2 1.2 0 0 1 2-1.4z',
  select: 'M3 6V3h3M9 3h2M14 3h3v3M17 9v2M17 14v3h-3M11 17H9M6 17H3v-3M3 11V9',
  library: 'M10 5.5C8 4 5.5 3.7 2.5 4v11.5c3-.3 5.5 0 7.5 1.5 2-1.5 4.5-1.8 7.5-1.5V4c-3-.3-5.5 0-7.5 1.5V17',
  explain: 'M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15M10 9.5V14M10 6.4v.2',
  identify: 'M8.5 3a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M12.5 12.5l5 5M7.3 7.3h2.4v2.4H7.3z',
  plot: 'M3 3v14h14M6 13l3-5 3 3 5-6',
  controls: 'M3 5.5h14M3 10h14M3 14.5h14M7 3.5v4M13 8v4M8.5 12.5v4',
  threeD:
    'M2.5 6.2C3.5 4.5 8 4.3 8 7.3c0 1.7-1.5 2.4-3 2.4 1.8 0 3.3.8 3.3 2.8 0 3.3-5 3.1-6 1.2M11.5 5v10H13c6.5 0 6.5-10 0-10z',
  clockwise: 'M16 10a6 6 0 1 1-2-4.5L16.5 8M16.5 3.5V8H12',
  anticlockwise: 'M4 10a6 6 0 1 0 2-4.5L3.5 8M3.5 3.5V8H8',
  flipX: 'M10 2.5v15M7 6l-4.5 8H7zM13 6l4.5 8H13z',
  flipY: 'M2.5 10h15M6 7l8-4.5V7zM6 13l8 4.5V13z',
} as const;

export type IconName = keyof typeof ICONS;

export function iconPicture(icon: IconName): SVGSVGElement {
  return pathPicture('icon', '0 0 20 20', ICONS[icon]);
}
