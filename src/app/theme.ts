import type { Observable } from '../core/observable.ts';
import { cssColor, THEME_IDS, THEMES, type ThemeId } from '../core/themes.ts';
import { find } from './dom.ts';
import type { Settings } from './services/settings.ts';

/** The user's own choice. A link may show another for one visit. */
export function storedTheme(settings: Settings): Observable<ThemeId> {
  return settings.choice('theme', 'dark', THEME_IDS);
}

/**
 * Gives the page a theme's colours, from which styles/theme.css derives the rest. Colours that the user chooses are
 * for the board alone, so no choice can make a control unreadable.
 */
export function applyTheme(id: ThemeId): void {
  const { dead, alive, accent, born, died, isDark } = THEMES[id];
  const root = document.documentElement;
  Object.assign(root.dataset, { theme: id, scheme: isDark ? 'dark' : 'light' });
  for (const [name, color] of Object.entries({ dead, alive, accent, born, died })) {
    root.style.setProperty(`--${name}`, cssColor(color));
  }
  find('meta[name=theme-color]').setAttribute('content', cssColor(dead));
}
