import morphdom from 'morphdom';

export type Child = Node | string | null | undefined | false;

type Properties<Tag extends keyof HTMLElementTagNameMap> = Partial<
  Omit<HTMLElementTagNameMap[Tag], 'style' | 'innerHTML' | 'outerHTML'>
>;

/** Makes an element. `properties` may be just the class name; strings among the children stay text. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: string | Properties<Tag> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === 'string' ? { className: properties } : properties);
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

/** An element of index.html. */
export function byId(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

/** Leaves an element alone, and so unpainted, if it says this already. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Setting a list's value forces a layout, even if it is the same. */
export function setChoice(select: HTMLSelectElement, value: string): void {
  if (select.value !== value) select.value = value;
}

/**
 * Makes an element's children like these new ones, whose only handler may be `onclick`. Those that are there are
 * kept, and with them the focus, a click that has begun, and most of their layout.
 */
export function setChildren(element: HTMLElement, ...children: Child[]): void {
  morphdom(element, el('div', {}, ...children), {
    childrenOnly: true,
    onBeforeElUpdated(kept, wanted) {
      kept.onclick = wanted.onclick;
      return true;
    },
  });
}
