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
