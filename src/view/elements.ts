/** Makers of elements, which the page and the embedded board share. */

export type Content = Node | string;
export type Attributes = Readonly<Record<string, string>>;

/** Makes an element. Strings become text, never markup, so they may come from anywhere. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Content[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const SVG = 'http://www.w3.org/2000/svg';

/** A decorative picture of one path, which CSS gives its size and colours. */
export function pathPicture(className: string, viewBox: string, outline: string): SVGSVGElement {
  const picture = document.createElementNS(SVG, 'svg');
  picture.setAttribute('class', className);
  picture.setAttribute('viewBox', viewBox);
  picture.setAttribute('aria-hidden', 'true');
  picture.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', outline);
  return picture;
}
