import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Observable } from '../../src/core/observable.ts';
import { aimOf, comfortableAim } from '../../src/view/aim.ts';
import { Autopilot } from '../../src/view/autopilot.ts';
import { Camera } from '../../src/view/camera.ts';
import { Chase, steerChase } from '../../src/view/chase.ts';
import { Pointing } from '../../src/view/pointing.ts';
import { steerCamera, steerTorus } from '../../src/view/steering.ts';
import { FIRST_TORUS_POSE, facingPoint, withFacingPoint } from '../../src/view/torus-pose.ts';
import { share } from './cameras.ts';

const BOARD = { width: 4000, height: 2000 };
const FAR = { x: 3000, y: 1500, zoom: 16 };
const near = (values) => Object.fromEntries(Object.entries(values).map(([key, value]) => [key, expect.closeTo(value)]));

/** A view with a panel at its right, and a clock that is turned by hand. */
function pilotedView({ reducesMotion = false } = {}) {
  let now = 0;
  const waiting = [];
  const clock = {
    now: () => now,
    onNextFrame: (draw) => waiting.push(draw),
    prefersReducedMotion: () => reducesMotion,
  };
  const clearing = { x: 0, y: 0, width: 600, height: 500 };
  const view = {
    camera: new Observable(new Camera(BOARD, { width: 900, height: 500, pixelRatio: 2 }, { x: 9, y: 9, zoom: 8 })),
    torusPose: new Observable(FIRST_TORUS_POSE),
    showsTorus: new Observable(false),
    clearing: () => clearing,
  };
  const pilot = new Autopilot(view, clock);
  return {
    ...view,
    pilot,
    flyTo: (aim) => pilot.fly({ aim: () => aim, turnsTorus: true }),
    aim: () => aimOf(view.camera.value, clearing),
    framesWanted: () => waiting.length,
    wait(ms) {
      now += ms;
      for (const draw of waiting.splice(0)) draw();
    },
  };
}

test('a flight zooms out on its way, lands in the middle of the clearing, and then wants no more frames', () => {
  const view = pilotedView();
  view.flyTo(FAR);
  view.wait(600);
  expect(view.pilot.isFlying.value).toBe(true);
  expect(view.aim().zoom).toBeLessThan(1);
  view.wait(2000);
  expect(view.pilot.isFlying.value).toBe(false);
  expect(view.camera.value.cellAt({ x: 300, y: 250 })).toEqual({ x: 3000, y: 1500 });
  expect(view.aim()).toEqual(near(FAR));
  view.wait(16);
  expect(view.framesWanted()).toBe(0);
});

test('under reduced motion a flight is instant', () => {
  const view = pilotedView({ reducesMotion: true });
  view.flyTo(FAR);
  expect(view.aim()).toEqual(near(FAR));
  expect(view.framesWanted()).toBe(0);
});

test.each([
  ['a drag', ({ camera }) => steerCamera(camera).drag(5, 0)],
  ['the wheel', ({ camera }) => steerCamera(camera).scroll(100, { x: 1, y: 1 }, false)],
  ['turning the torus', ({ torusPose }) => steerTorus(torusPose).nudge({ x: 1, y: 0 })],
])('%s ends a flight where it is', (_name, steer) => {
  const view = pilotedView();
  view.flyTo(FAR);
  view.wait(500);
  steer(view);
  const stopped = view.camera.value;
  view.wait(2000);
  expect(view.camera.value).toBe(stopped);
  expect(view.pilot.isFlying.value).toBe(false);
});

test('a flight lands rightly although the window and the clearing change on the way', () => {
  const view = pilotedView();
  view.flyTo(FAR);
  view.wait(500);
  view.clearing().width = 200;
  view.camera.value = view.camera.value.withViewport({ width: 400, height: 500, pixelRatio: 1 });
  view.wait(2000);
  expect(view.camera.value.cellAt({ x: 100, y: 250 })).toEqual({ x: 3000, y: 1500 });
});

test('a cell that is pinned at take-off stays so if the flight lands there, and not if it is broken off', () => {
  for (const lands of [true, false]) {
    const view = pilotedView();
    const pointing = new Pointing(view.camera, view.clearing, view.pilot.isFlying);
    view.flyTo(FAR);
    pointing.pin(FAR);
    view.wait(20);
    if (lands) view.wait(2000);
    else view.pilot.release();
    expect(pointing.cell.value).toEqual(lands ? { x: 3000, y: 1500 } : null);
  }
});

test('the torus turns the short way until the destination faces the user', () => {
  const view = pilotedView();
  view.showsTorus.value = true;
  view.torusPose.value = withFacingPoint(FIRST_TORUS_POSE, { x: 240, y: 0 }, BOARD);
  view.flyTo(FAR);
  view.wait(600);
  expect(facingPoint(view.torusPose.value, BOARD).x).toBeGreaterThan(FAR.x);
  view.wait(2000);
  expect(facingPoint(view.torusPose.value, BOARD)).toEqual(near({ x: FAR.x, y: FAR.y }));
});

test('at any tilt, the surface at the facing point looks straight out of the screen', () => {
  fc.assert(
    fc.property(share, share, share, (u, v, lean) => {
      const tilt = (lean - 0.5) * Math.PI;
      const point = { x: u * BOARD.width, y: v * BOARD.height };
      const { front } = withFacingPoint({ ...FIRST_TORUS_POSE, tilt }, point, BOARD);
      // The normal's part towards the eye, as torus.vert works it out.
      const [ring, tube] = [2 * Math.PI * (u - front.x), 2 * Math.PI * (v - front.y)];
      expect(-Math.sin(tube) * Math.sin(tilt) + Math.cos(ring) * Math.cos(tube) * Math.cos(tilt)).toBeCloseTo(1, 9);
    }),
    { seed: 14 },
  );
});

test('a chase keeps its quarry in the middle across the seam and through zooming, until a pan', () => {
  const view = pilotedView();
  let quarry = { x: 3990, y: 10 };
  const chase = new Chase(
    () => quarry,
    () => quarry,
    8,
  );
  const steering = () => steerChase(chase, view.pilot, view.camera.value, steerCamera(view.camera));
  view.pilot.fly(chase);
  quarry = { x: 3, y: 1995 };
  view.wait(2000);
  expect(view.aim()).toEqual(near({ ...quarry, zoom: 8 }));

  steering().pinch(2, { x: 0, y: 0 });
  steering().drift(9, 9);
  expect(view.aim()).toEqual(near({ ...quarry, zoom: 16 }));
  expect(view.pilot.course.value).toBe(chase);
  steering().drag(9, 9);
  expect(view.pilot.course.value).toBeNull();
});

test('a comfortable view has room round a large area, and is not too close to a small one', () => {
  const { camera, clearing } = pilotedView();
  const aimAt = (side) => comfortableAim({ x: 10, y: 20, width: side, height: side }, camera.value, clearing());
  expect(aimAt(1000).zoom * 1000).toBeCloseTo(376);
  expect(aimAt(2)).toEqual({ x: 11, y: 21, zoom: 16 });
});
