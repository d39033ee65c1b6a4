import { expect, test } from 'vitest';
import { usePages } from '../support/page.ts';

const open = usePages();

/** Counts the page's live GL objects from outside, so that one made behind GlContext's back is seen too. */
function countGlObjects() {
  const live = new Set();
  let changedAt = 0;
  // The last frame may still be under way.
  window.glObjectsAtRest = () =>
    performance.now() - changedAt > 500 && ![...live].some((made) => made instanceof WebGLSync) && live.size;
  const { prototype } = WebGL2RenderingContext;
  for (const kind of ['Texture', 'Framebuffer', 'Buffer', 'VertexArray', 'Program', 'Sync']) {
    const creator = kind === 'Sync' ? 'fenceSync' : `create${kind}`;
    const [create, remove] = [prototype[creator], prototype[`delete${kind}`]];
    prototype[creator] = function (...parameters) {
      const made = create.apply(this, parameters);
      live.add(made);
      changedAt = performance.now();
      return made;
    };
    prototype[`delete${kind}`] = function (object) {
      live.delete(object);
      changedAt = performance.now();
      remove.call(this, object);
    };
  }
}

test('200 edits, steps, undos and new boards leave no GL object and no heap behind', async () => {
  const options = { initScript: countGlObjects, viewport: { width: 720, height: 420 } };
  const life = await open('size=256x256&density=0.5&seed=1&paused&view=8,8,16', options);
  const session = await life.page.context().newCDPSession(life.page);
  const centreOf = async (name) => {
    const { x, y, width, height } = await life.button(name).boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const [randomize, cell] = [await centreOf('Randomize'), await life.pointOf({ x: 8, y: 8 })];

  /** Ten operations a round. Each takes back all it did, so history holds no more after it than before. */
  const measureAfter = async (rounds) => {
    for (let round = 0; round < rounds; round++) {
      await life.page.mouse.click(cell.x, cell.y);
      await life.type('n', 'n', 'b');
      await life.page.mouse.click(...randomize);
      await life.type('Control+z', 'Control+Shift+z', 'n');
      await life.expectStats({ generation: 1 });
      await life.type('Control+z', 'Control+z');
      await life.expectStats({ generation: 0 });
    }
    // The generation passes through 0 within a round, so the keys can be many rounds ahead of the board.
    const atRest = await life.page.waitForFunction(() => window.glObjectsAtRest(), undefined, { timeout: 120_000 });
    const objects = await atRest.jsonValue();
    await session.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
    return { objects, usedSize, backingStorageSize };
  };

  const before = await measureAfter(3);
  const after = await measureAfter(20);
  expect(after.objects).toBe(before.objects);
  // One board's cells a round would be 160 KiB. The heap proper also holds the code that V8 goes on compiling.
  expect(after.backingStorageSize - before.backingStorageSize).toBeLessThan(64 * 2 ** 10);
  expect(after.usedSize - before.usedSize).toBeLessThan(2 ** 20);
});
