import type { App } from '../../app.ts';
import type { CensusSheet } from './sheet.ts';

/** The Census button. All else is loaded when it is first needed. */
export function install(app: App): void {
  const { commands, panel } = app;
  let sheet: CensusSheet | undefined;
  const loadSheet = async (): Promise<CensusSheet> => {
    const { CensusSheet } = await import('./sheet.ts');
    sheet ??= new CensusSheet(app);
    return sheet;
  };

  panel.section('census').button(
    commands.add({
      label: 'Census',
      hint: 'Count the objects on the board',
      keys: ['U'],
      needsControls: true,
      group: 'View',
      run: async () => (await loadSheet()).open(),
    }),
  );
  commands.add({
    label: "Go to the next specimen of the census's chosen kind",
    keys: ['A'],
    group: 'View',
    run: () => sheet?.showNext(),
  });
  app.showRarestObject = async () => (await loadSheet()).showRarest();
}
