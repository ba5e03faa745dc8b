import { el } from '../../widgets/dom.ts';

/** A row of segments that light up from one end. */
export class Bar {
  readonly element: HTMLElement;
  private lit = 0;

  constructor(
    className: string,
    private readonly segments: number,
  ) {
    const pieces = Array.from({ length: segments }, () => el('i'));
    for (const [index, piece] of pieces.entries())
      piece.style.setProperty('--along', String(index / (segments - 1)));
    this.element = el('div', `hud-bar ${className}`, ...pieces);
  }

  show(segments: number): void {
    const { children } = this.element;
    const wanted = Math.min(this.segments, Math.round(segments));
    while (this.lit < wanted) children[this.lit++].className = 'lit';
    while (this.lit > wanted) children[--this.lit].className = '';
  }
}
