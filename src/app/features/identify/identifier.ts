import type { Engine } from '../../../core/engine.ts';
import { clamp, type Point } from '../../../core/geometry.ts';
import { Observable } from '../../../core/observable.ts';
import { fillsEmptySpace } from '../../../core/rule.ts';
import type { TaskOptions } from '../../../core/task.ts';
import type { App } from '../../app.ts';
import { element } from '../../dom.ts';
import type { Tool } from '../../input/tool.ts';
import { Lookout } from '../../lookout.ts';
import { type Subject, subjectButtons } from '../../objects/actions.ts';
import { ringSighting } from '../../objects/ring.ts';
import { findAgain, type Sighting, sightingOf } from '../../objects/sighting.ts';
import { type Finding, findingAt, findingIn, noObject, objectFinding } from './findings.ts';
import { Report } from './report.ts';
import '../../objects/objects.css';

/** How far from an object the pointer may be: so many CSS pixels, within these bounds in cells. */
const REACH = { pixels: 12, least: 1, most: 16 };
const PROMPT = noObject('Point at an object, or select some cells.');
const PROMPT_IN_3D = noObject('Go back to the flat view to point at an object.');
const NOTHING_HERE = noObject('No live cell is here. Point at an object, or select some cells.');
const NO_OBJECTS_WITH_B0 = noObject('Under a rule with B0 empty space comes alive, so there are no objects to name.');

/**
 * Names the selection, or else the object last pointed at, and stays with that one as the board runs. As with the cell
 * pointed at, a passing mouse only borrows the card from an object that was clicked, and gives it back on leaving.
 */
export class Identifier {
  readonly element: HTMLElement;
  readonly #app: App;
  readonly #report = new Report();
  readonly #subject = new Observable<Subject | null>(null);
  readonly #tool: Tool = {
    cursor: 'help',
    hint: { mouse: 'Point at an object · click to keep it', touch: 'Tap an object' },
    click: (cell) => this.#pointAt(cell, true),
  };
  #lookout: Lookout<Finding> | null = null;
  #pointed: Point | null = null;
  /** Whether the pointer has moved or clicked since the last answer. */
  #isNews = false;
  #isClick = false;
  #shown: Sighting | null = null;
  #kept: Sighting | null = null;

  constructor(app: App, isOn: Observable<boolean>) {
    const { tools } = app;
    this.#app = app;
    const buttons = element('div', { class: 'object-actions' }, ...subjectButtons(app, this.#subject));
    this.element = element('div', {}, this.#report.element, buttons);
    this.#subject.watch((subject) => (buttons.hidden = subject === null));
    ringSighting(
      app,
      this.#subject.map((subject) => subject?.sighting ?? null),
    );
    // A pattern that was floating as Identify was turned off hands this tool back when it is dropped.
    tools.current.onChange((tool) => {
      if (tool === this.#tool && !isOn.value) tools.current.value = tools.pencil;
    });
    isOn.whileSet(() => [...this.#start(), this.#takeToolInHand()]);
  }

  #start(): (() => void)[] {
    const { tools, viewer } = this.#app;
    const lookout = new Lookout(this.#app, {
      ask: (engine, task) => this.#identify(engine, task),
      onAnswer: (finding) => this.#show(finding),
    });
    this.#lookout = lookout;
    this.#show(PROMPT);
    const onLeave = ({ pointerType }: PointerEvent): void => {
      // A finger leaves as it lifts.
      if (pointerType === 'touch' || this.#isClick) return;
      this.#shown = this.#kept ?? this.#shown;
      this.#pointAt(null);
    };
    viewer.canvas.addEventListener('pointerleave', onLeave);
    return [
      viewer.pointing.cell.watch((cell) => this.#isClick || this.#pointAt(cell)),
      tools.selection.onChange(() => lookout.refresh()),
      viewer.showsTorus.onChange(() => lookout.refresh()),
      () => viewer.canvas.removeEventListener('pointerleave', onLeave),
      () => {
        lookout.stop();
        this.#subject.value = this.#shown = this.#kept = null;
        this.#isClick = false;
      },
    ];
  }

  /** A click of the pencil would spoil the object. Returns the function that gives the tool back. */
  #takeToolInHand(): () => void {
    const { current, selection, pencil, eraser, hand } = this.#app.tools;
    const before = current.value;
    if ([pencil, eraser, hand].includes(before) && !selection.value) current.value = this.#tool;
    return () => {
      if (current.value === this.#tool) current.value = before;
    };
  }

  #pointAt(cell: Point | null, isClick = false): void {
    this.#pointed = cell;
    this.#isNews = true;
    this.#isClick = isClick;
    if (!this.#app.tools.selection.value) this.#lookout?.refresh();
  }

  async #identify(engine: Engine, task: TaskOptions): Promise<Finding> {
    const { tools, viewer } = this.#app;
    if (fillsEmptySpace(engine.rule)) return NO_OBJECTS_WITH_B0;
    if (tools.selection.value) return findingIn(engine, tools.selection.value, task);

    const reach = clamp(Math.round(REACH.pixels / viewer.camera.value.cellSize), REACH.least, REACH.most);
    const pointed = this.#pointed;
    const atPointer = async (): Promise<Finding | null> => pointed && findingAt(engine, pointed, reach, task);
    const shownAgain = async (): Promise<Finding | null> => {
      const specimen = this.#shown && (await findAgain(engine, this.#shown, task));
      return specimen && objectFinding(specimen);
    };
    if (this.#isClick) return (await atPointer()) ?? NOTHING_HERE;
    const [first, second] = this.#isNews ? [atPointer, shownAgain] : [shownAgain, atPointer];
    return (await first()) ?? (await second()) ?? (viewer.showsTorus.value ? PROMPT_IN_3D : PROMPT);
  }

  #show(finding: Finding): void {
    const { layout, simulation } = this.#app;
    const { rule, isRunning } = simulation.state;
    const sighting =
      finding.is === 'object' && finding.specimen ? sightingOf(finding.specimen, simulation.state) : null;
    this.#shown = sighting;
    if (this.#isClick) this.#kept = sighting;
    const isAskedFor = this.#isNews || !isRunning;
    this.#isNews = this.#isClick = false;
    this.#subject.value = finding.is === 'object' ? { kind: finding.kind, rule, sighting } : null;
    if (this.#report.show(finding, rule) && isAskedFor) layout.announce(this.#report.words);
  }
}
