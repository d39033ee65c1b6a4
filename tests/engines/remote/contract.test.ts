import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { InputError } from '../../../src/core/errors.ts';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { engineService, remoteEngines } from '../../../src/engines/remote/engine.ts';
import { engineWith, GLIDER } from '../../support/boards.ts';
import { describeEngineContract } from '../../support/engine-contract.ts';
import { connectTo } from './channel.ts';

const createEngine = (setup) => remoteEngines(connectTo(engineService(createReferenceEngine)))(setup);

describeEngineContract(createEngine);

test('a remote engine says what the real one is', async () => {
  const engine = await createEngine({ width: 4, height: 3 });
  expect(engine).toMatchObject({ kind: 'cpu', renderer: null, seams: [{ x: 0, y: 0 }], width: 4, height: 3 });
});

test('a density that is not a number is refused, not taken for 0', async () => {
  const engine = await createEngine({ width: 4, height: 4 });
  await expect(engine.randomize({ density: Number.NaN, seed: 1 })).rejects.toThrow(InputError);
});

test('the generation is right when a step waits behind one that is cancelled', async () => {
  const real = await createReferenceEngine({ width: 8, height: 8 });
  const engine = await remoteEngines(connectTo(engineService(async () => real)))(real);
  const cancel = new AbortController();
  const endless = engine.step(2 ** 40, { signal: cancel.signal, onProgress: () => cancel.abort('enough') });
  const next = engine.step(5);
  await expect(endless).rejects.toBe('enough');
  await next;
  expect(engine.generation).toBe(real.generation);
});

test('the far side lets go of a disposed engine, even one whose bands were left half read', async () => {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc');
  const made = [];
  const createWatched = async (setup) => {
    const engine = await createReferenceEngine(setup);
    made.push(new WeakRef(engine));
    return engine;
  };
  const createRemote = remoteEngines(connectTo(engineService(createWatched)));
  const disposed = await createRemote({ width: 8, height: 1024 });
  const kept = await engineWith(createRemote, { width: 8, height: 8 }, GLIDER);
  await disposed.randomize({ density: 1, seed: 0 });
  for await (const _ of disposed.bands()) break;
  disposed.dispose();

  const stillHeld = () => {
    collectGarbage();
    return made.map((engine) => engine.deref() !== undefined);
  };
  await expect.poll(stillHeld, { timeout: 20_000 }).toEqual([false, true]);
  expect(await kept.population()).toBe(5);
});
