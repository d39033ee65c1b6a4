import type { App } from '../../app.ts';
import { addRuleControls } from './rule.ts';
import { addRunControls } from './run.ts';
import { SizeControls } from './size.ts';
import { addSoupControls } from './soup.ts';

/** The everyday controls, and the Board folder that holds their settings. */
export function install(app: App): void {
  const folder = app.panel.section('Board');
  const size = new SizeControls(app, folder);
  folder.separator();
  const applyTypedRule = addRuleControls(app, folder);
  folder.separator();
  addSoupControls(app, folder, { size, applyTypedRule });
  addRunControls(app, async () => {
    await applyTypedRule();
    return size.resize();
  });
}
