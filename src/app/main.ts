import type { Feature } from './app.ts';
import { createApp } from './create-app.ts';
import { showFailureScreen } from './screens.ts';
import { makeFirstBoard } from './start-up/first-board.ts';

const features = import.meta.glob<Feature>('./features/*/feature.ts', { eager: true });

async function start(): Promise<void> {
  const app = await createApp();
  for (const feature of Object.values(features)) void app.notices.attempt(() => feature.install(app));
  await makeFirstBoard(app);
}

start().catch(showFailureScreen);
