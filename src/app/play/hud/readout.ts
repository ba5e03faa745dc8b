import { el } from '../../widgets/dom.ts';

export const asIs = (text: string): string => text;

/** An element that shows one value, and is touched only when that changes. */
export class Readout<Value> {
  readonly element: HTMLElement;
  private readonly text = document.createTextNode('');
  private value: Value | undefined;
  /** What the element has now. Asking it would cost more than keeping them. */
  private shown: string | undefined;
  private tone: string | undefined;

  /** `toneOf` gives the element's `data-tone`, by which the stylesheet colours it. */
  constructor(
    className: string,
    private readonly format: (value: Value) => string,
    private readonly toneOf?: (value: Value) => string,
  ) {
    this.element = el('span', className, this.text);
  }

  show(value: Value): void {
    if (value === this.value) return;
    this.value = value;
    const { element } = this;
    const text = this.format(value);
    const tone = this.toneOf?.(value);
    if (text !== this.shown) this.text.data = text;
    if ((text === '') !== (this.shown === '')) element.hidden = text === '';
    if (tone !== this.tone) element.dataset.tone = tone;
    this.shown = text;
    this.tone = tone;
  }
}
