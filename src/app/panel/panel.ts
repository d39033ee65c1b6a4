import { Pane } from 'tweakpane';
import { Observable } from '../../core/observable.ts';
import { button, find } from '../dom.ts';
import type { Layout } from '../services/layout.ts';
import type { Notices } from '../services/notices.ts';
import { Section } from './section.ts';

/** The panel from top to bottom, by use. Names in lower case are always in sight; the others are the titles of folders. */
const SECTIONS = [
  'run',
  'fill',
  'history',
  'files',
  'census',
  'Scenes',
  'Board',
  'View',
  'Export',
  'Edit',
  'Understand',
  'History',
  'File',
  'Compare',
  'Benchmark',
  'footer',
] as const;

export type SectionName = (typeof SECTIONS)[number];

/** Folders that test the program, which few visitors need. Their titles are quieter. */
const SELDOM_USED: readonly SectionName[] = ['Compare', 'Benchmark'];

/** The Tweakpane panel. Only this folder of the source imports Tweakpane. */
export class Panel {
  /** On a phone, whether More has been pressed. */
  readonly showsFolders = new Observable(false);
  readonly #layout: Layout;
  readonly #parts = new Map<SectionName, { section: Section; isOpen: Observable<boolean> }>();

  constructor(container: HTMLElement, notices: Notices, layout: Layout) {
    this.#layout = layout;
    const pane = new Pane({ container });
    for (const name of SECTIONS) {
      const isFolder = name !== name.toLowerCase();
      const folder = pane.addFolder({ title: isFolder ? name : '', expanded: !isFolder });
      const isOpen = new Observable(!isFolder);
      const isInSight = isFolder ? this.#sightOf(isOpen) : isOpen;
      folder.element.dataset.section = name;
      folder.element.classList.add(isFolder ? 'panel-folder' : 'panel-everyday');
      folder.element.classList.toggle('panel-seldom', SELDOM_USED.includes(name));
      folder.element.classList.toggle('panel-row', name === 'footer');
      folder.on('fold', ({ expanded }) => {
        isOpen.value = expanded;
        if (expanded) folder.element.scrollIntoView({ block: 'nearest' });
      });
      isOpen.watch((expanded) => {
        folder.expanded = expanded;
        find('button', folder.element).ariaExpanded = String(expanded);
      });
      this.#parts.set(name, { section: new Section(folder, { notices, isInSight }), isOpen });
    }
    container.append(this.#moreButton());
  }

  section(name: SectionName): Section {
    return this.#part(name).section;
  }

  /** Watch it to work only while a folder is open; set it to open the folder. */
  isOpen(name: SectionName): Observable<boolean> {
    return this.#part(name).isOpen;
  }

  #sightOf(isOpen: Observable<boolean>): Observable<boolean> {
    const isInSight = new Observable(false);
    const { isPhone, hidesControls } = this.#layout;
    const update = (): void => {
      isInSight.value = isOpen.value && !hidesControls.value && (this.showsFolders.value || !isPhone.value);
    };
    for (const source of [isOpen, this.showsFolders, isPhone, hidesControls]) source.onChange(update);
    return isInSight;
  }

  /** Seen only on a phone, where the folders would otherwise take half of the screen. */
  #moreButton(): HTMLButtonElement {
    const { showsFolders } = this;
    const more = button('', () => {
      showsFolders.value = !showsFolders.value;
    });
    more.classList.add('panel-more');
    showsFolders.watch((isShown) => {
      more.textContent = isShown ? 'Less' : 'More';
      more.ariaExpanded = String(isShown);
    });
    for (const { isOpen } of this.#parts.values()) {
      isOpen.onChange((expanded) => {
        showsFolders.value ||= expanded;
      });
    }
    return more;
  }

  #part(name: SectionName): { section: Section; isOpen: Observable<boolean> } {
    const part = this.#parts.get(name);
    if (!part) throw new Error(`The panel has no section named ${name}.`);
    return part;
  }
}
