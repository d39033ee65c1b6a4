import { formatShare, parseShare, parseWholeNumber } from '../../../core/numbers.ts';
import { MAX_SEED, type Soup } from '../../../core/soup.ts';
import type { App } from '../../app.ts';
import type { Section } from '../../panel/section.ts';
import { randomSeed } from '../../random-seed.ts';
import type { SizeControls } from './size.ts';

const QUICK_DENSITIES = [1 / 8, 1 / 3, 1 / 2];

interface BoardFields {
  readonly size: SizeControls;
  readonly applyTypedRule: () => Promise<void>;
}

/** Clear and Randomize, and in the folder the density and seed that Randomize uses. */
export function addSoupControls(app: App, folder: Section, { size, applyTypedRule }: BoardFields): void {
  const { simulation, panel } = app;
  const { density } = app.tools;
  const densityField = folder.field({
    label: 'Density',
    hint: 'The share of cells that Randomize brings to life: 0.4, 1/3 or 25%',
    value: density,
    parse: (text) => parseShare('The density', text),
    format: formatShare,
  });
  const quick = folder.row();
  for (const share of QUICK_DENSITIES) {
    const run = (): void => {
      density.value = share;
      densityField.revert();
    };
    quick.button({ label: formatShare(share), hint: 'Set the density', run });
  }
  const seedField = folder.optionalField({
    label: 'Seed',
    hint: 'The same size, density and seed always give the same soup. Leave it empty for a new one each time.',
    placeholder: 'new each time',
    parse: (text) => parseWholeNumber('The seed', text, 0, MAX_SEED),
  });
  seedField.input.inputMode = 'numeric';

  const origin = simulation.track(({ recipe }) =>
    recipe?.density ? `This soup: density ${formatShare(recipe.density)}, seed ${recipe.seed}` : '',
  );
  folder.readout({ value: origin });

  const fill = async (soup?: Soup): Promise<void> => {
    await applyTypedRule();
    const label = soup ? 'Randomize' : 'Clear';
    await size.applyWith((newSize) =>
      newSize
        ? simulation.apply({ kind: 'create', size: newSize, rule: simulation.state.rule, soup }, { label })
        : simulation.apply(soup ? { kind: 'randomize', soup } : { kind: 'clear' }),
    );
  };
  const row = panel.section('fill').row();
  row.button({ label: 'Clear', hint: 'Empty the board', run: () => fill() });
  row.button({
    label: 'Randomize',
    hint: 'Fill the board with a soup. Its density and seed are in the Board folder.',
    run: () => fill({ density: densityField.read(), seed: seedField.read() ?? randomSeed() }),
  });
}
