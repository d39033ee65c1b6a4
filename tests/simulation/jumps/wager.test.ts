import { expect, test } from 'vitest';
import { Timings, Wager } from '../../../src/simulation/jumps/wager.ts';

const BOARD = { width: 4096, height: 4096, generation: 0 };
const SOUP = 0.1 * 4096 ** 2;
const MACHINE = 36_000;

/** Goes a way in virtual time, at a millisecond for each generation that is stepped. */
async function travel(generations, population, jump, timings = new Timings()) {
  const wager = new Wager(timings);
  const spent = { steppingMs: 0, jumpingMs: 0, bets: 0 };
  for (let left = generations; left > 0; ) {
    if (!(await wager.place(left, left, { ...BOARD, generation: generations - left }, async () => population))) {
      const leg = Math.min(wager.leg, left);
      wager.noteSteps(leg, leg);
      spent.steppingMs += leg;
      left -= leg;
      continue;
    }
    spent.bets++;
    for (let isOn = true; isOn && left > 0; ) {
      const gained = Math.min(jump(spent.jumpingMs, generations - left), left);
      isOn = wager.settle(10, gained);
      spent.jumpingMs += 10;
      left -= gained;
    }
    wager.noteLanding(generations, spent.jumpingMs, 0);
  }
  return spent;
}

const getsNowhere = () => 0;
const takesOffAfter = (warmUpMs) => (ms) => (ms < warmUpMs ? 0 : 10 ** 6);

test.each([100, 5000, 20_000, 10 ** 6])('%i generations of a soup lose at most a fiftieth to jumps', async (length) => {
  const { steppingMs, jumpingMs } = await travel(length, SOUP, getsNowhere);
  expect(steppingMs).toBe(length);
  expect(jumpingMs).toBeLessThanOrEqual(length / 50);
});

test('a short way is stepped, without a count or a bet', async () => {
  expect(await travel(1000, Number.NaN, getsNowhere)).toEqual({ steppingMs: 1000, jumpingMs: 0, bets: 0 });
});

test('a machine jumps as soon as stepping has been timed, though the jump is slow to start', async () => {
  const { steppingMs, jumpingMs, bets } = await travel(10 ** 9, MACHINE, takesOffAfter(5000));
  expect([bets, jumpingMs]).toEqual([1, 15_000]);
  expect(steppingMs).toBeLessThan(200);
});

test('ash is stepped while it may still be a soup, and then gets credit', async () => {
  const ash = 0.029 * 4096 ** 2;
  expect((await travel(60_000, ash, getsNowhere)).jumpingMs).toBeLessThanOrEqual(60_000 / 50);
  expect((await travel(10 ** 9, ash, takesOffAfter(7000))).steppingMs).toBeLessThan(70_000);
});

test('a thin board that will not jump loses at most a fifth', async () => {
  const { jumpingMs } = await travel(50_000, MACHINE, getsNowhere);
  expect(jumpingMs).toBeGreaterThan(0);
  expect(jumpingMs).toBeLessThanOrEqual(10_000);
});

test('a dense board that does jump is found out, and has credit the next time', async () => {
  const timings = new Timings();
  const first = await travel(10 ** 9, SOUP, takesOffAfter(1000), timings);
  expect(first.steppingMs).toBeLessThan(100_000);
  expect((await travel(10 ** 9, SOUP, takesOffAfter(1000), timings)).steppingMs).toBe(0);
});

test('a machine that falls into chaos is stepped again, however much it had won', async () => {
  const untilChaos = (_ms, generation) => (generation < 10 ** 8 ? 10 ** 6 : 0);
  const { steppingMs, jumpingMs } = await travel(10 ** 8 + 20_000, MACHINE, untilChaos);
  expect(steppingMs).toBe(20_000);
  expect(jumpingMs).toBeLessThan(10_000);
});

test('a frame that stepping fills in time is not jumped', async () => {
  const wager = new Wager(new Timings());
  for (const _ of [1, 2]) wager.noteSteps(10_000, 100);
  const place = (generations) => wager.place(generations, Number.POSITIVE_INFINITY, BOARD, async () => MACHINE);
  expect([await place(1024), await place(4096)]).toEqual([false, true]);
});
