// The properties that tell a track from the rest of a drawing. Illustrator keeps them in classes.
import type { Element } from '@xmldom/xmldom';

export interface Style {
  readonly display?: string;
  readonly stroke?: string;
}

const PROPERTIES = ['display', 'stroke'] as const;
const DECLARATION = /(?:^|;)\s*(display|stroke)\s*:\s*([\w#-]+)/gi;
const COMMENT = /\/\*.*?(?:\*\/|$)/gs;

const declaredIn = (text: string): Style =>
  Object.fromEntries(Array.from(text.toLowerCase().matchAll(DECLARATION), (match) => match.slice(1)));

export class Styles {
  /** By selector. Only a lone class is ever looked up. */
  private readonly rules = new Map<string, Style>();
  /** Clones show one element many times. */
  private readonly known = new Map<Element, Style>();

  constructor(root: Element) {
    for (const { textContent } of root.getElementsByTagName('style')) {
      // What follows is for print, or for some screens only.
      const [sheet] = (textContent ?? '').replace(COMMENT, '').split('@media');
      for (const rule of sheet.split('}')) {
        const [selectors, declarations = ''] = rule.split('{');
        const style = declaredIn(declarations);
        for (const selector of selectors.split(',').map((each) => each.trim()))
          this.rules.set(selector, { ...this.rules.get(selector), ...style });
      }
    }
  }

  /** Without what it inherits. Its `style` overrules its classes, and they its attributes. */
  of(element: Element): Style {
    const known = this.known.get(element);
    if (known) return known;
    const text = (name: string) => element.getAttribute(name)?.trim() ?? '';
    const style: Style = Object.fromEntries(PROPERTIES.filter(text).map((name) => [name, text(name)]));
    for (const name of text('class').split(/\s+/)) Object.assign(style, this.rules.get(`.${name}`));
    this.known.set(element, Object.assign(style, declaredIn(text('style'))));
    return style;
  }
}
