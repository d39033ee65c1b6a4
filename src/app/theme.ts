import { cssColor, THEMES, type ThemeId } from '../core/themes.ts';
import { find } from './dom.ts';

/** Gives the page the board's colours. styles/theme.css derives every other colour from these. */
export function applyTheme(id: ThemeId): void {
  const { dead, alive, accent, born, died, isDark } = THEMES[id];
  const root = document.documentElement;
  Object.assign(root.dataset, { theme: id, scheme: isDark ? 'dark' : 'light' });
  for (const [name, color] of Object.entries({ dead, alive, accent, born, died })) {
    root.style.setProperty(`--${name}`, cssColor(color));
  }
  find('meta[name=theme-color]').setAttribute('content', cssColor(dead));
}
