import { expect, test } from 'vitest';
import { Camera } from '../../src/view/camera.ts';
import { firstSheet, RollUp, stagesAt } from '../../src/view/roll-up.ts';

function rolling({ isReduced = false } = {}) {
  let now = 0;
  const waiting = [];
  const clock = { now: () => now, onNextFrame: (draw) => waiting.push(draw), prefersReducedMotion: () => isReduced };
  const rollUp = new RollUp(clock);
  const frames = (count, stepMs = 100) => {
    for (let frame = 0; frame < count; frame++) {
      now += stepMs;
      for (const draw of waiting.splice(0)) draw();
    }
  };
  rollUp.start();
  return { rollUp, frames, waiting };
}

test('it rolls from the sheet to the torus, skips nothing at a stall, and then asks for no frames', () => {
  const { rollUp, frames, waiting } = rolling();
  expect(rollUp.progress.value).toBe(0);
  frames(1, 60_000);
  expect(rollUp.progress.value).toBeLessThan(0.1);
  frames(30);
  expect([rollUp.progress.value, rollUp.isUnderWay.value, waiting.length]).toEqual([1, false, 0]);
});

test('it can be cut short and begun again, and is instant under reduced motion', () => {
  const { rollUp, frames } = rolling();
  frames(5);
  rollUp.finish();
  expect(rollUp.isUnderWay.value).toBe(false);
  rollUp.start();
  frames(12);
  expect(rollUp.progress.value).toBeCloseTo(0.5);
  expect(rolling({ isReduced: true }).rollUp.isUnderWay.value).toBe(false);
});

test('the tube is closed before the ring begins', () => {
  expect(stagesAt(0.44)).toMatchObject({ tubeBend: 1, ringBend: 0 });
});

test('the sheet starts where the flat board was, or fitted if that was not all in view', () => {
  const frame = { x: 0, y: 0, width: 200, height: 100 };
  const camera = new Camera({ width: 20, height: 10 }, { ...frame, pixelRatio: 1 }, { x: 8, y: 5, zoom: 5 });
  expect(firstSheet(camera, frame)).toEqual({ x: 60, y: 25, width: 100, height: 50 });
  expect(Object.values(firstSheet(camera.zoomBy(10), frame)).map(Math.round)).toEqual([6, 3, 188, 94]);
});
