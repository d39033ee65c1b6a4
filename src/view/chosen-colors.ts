import { distanceOf, isDarkColor, mixColors, standingOut } from '../core/colors.ts';
import { type Rgb, THEMES, type Theme } from '../core/themes.ts';

/** The colours of live and dead cells, in place of a theme's. */
export interface CellColors {
  readonly alive: Rgb;
  readonly dead: Rgb;
}

/** The least contrast with dead cells: of what stands for life, of ash, of what life leaves behind, and of the grid. */
const CONTRAST = { life: 3, ash: 2.2, trace: 1.6, grid: 1.25 };

/** The chosen colours stay exactly as they are. Every other is fitted to them, so that it still shows. */
export function withCellColors(theme: Theme, { alive, dead }: CellColors): Theme {
  const isDark = isDarkColor(dead);
  const plain = isDark ? THEMES.dark : THEMES.light;
  const model = theme.isDark === isDark ? theme : plain;
  const bold = (color: Rgb): Rgb => standingOut(color, dead, CONTRAST.life);
  const faint = (color: Rgb): Rgb => standingOut(mixColors(dead, color, 0.3), dead, CONTRAST.trace);
  const unlikeAlive = (one: Rgb, other: Rgb): Rgb =>
    distanceOf(bold(one), alive) >= distanceOf(bold(other), alive) ? bold(one) : bold(other);
  const old = unlikeAlive(model.old, model.young);
  return {
    label: theme.label,
    isDark,
    dead,
    alive,
    haze: mixColors(dead, alive, 0.5),
    born: unlikeAlive(model.born, model.accent),
    died: faint([255, 40, 80]),
    active: bold(model.active),
    ash: standingOut(model.ash, dead, CONTRAST.ash),
    young: alive,
    grown: bold(mixColors(alive, old, 0.5)),
    old,
    trail: faint(alive),
    grid: standingOut(dead, dead, CONTRAST.grid),
    accent: bold(model.accent),
  };
}
