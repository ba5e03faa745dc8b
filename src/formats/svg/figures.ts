// What an SVG shows: each visible shape, with the transforms of all that it is within.
import type { Document, Element } from '@xmldom/xmldom';
import { InputError } from '../../layout/input-error.ts';
import { checkAtMost } from '../../layout/limits.ts';
import { quote } from '../io/text.ts';
import { lengthOf, type Page, pathDataOf } from './shapes.ts';
import { Styles } from './styles.ts';

export interface Figure {
  readonly name: string;
  /** Of the file. */
  readonly line: number | undefined;
  readonly data: string;
  readonly stroked: boolean;
  /** As a `transform` attribute each, the outermost first. */
  readonly transforms: readonly string[];
}

/** Clones of clones multiply, so these count what is shown and not what is written. */
const MOST_ELEMENTS = 100_000;
const MOST_PATH_CHARACTERS = 4_000_000;
const DEEPEST = 100;
const LONGEST_TRANSFORM = 1_000;

const GROUPS = new Set(['g', 'a', 'switch', 'svg']);
const NUMBER = String.raw`[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?`;
/** The parser passes over a transform that it cannot read, which would give the wrong shape in silence. */
const TRANSFORM = new RegExp(
  String.raw`(matrix|translate|scale|rotate|skew[XY])\s*\(\s*${NUMBER}([\s,]+${NUMBER})*\s*\)|none|[\s,]`,
  'g',
);

const childrenOf = (element: Element) =>
  [...element.childNodes].filter((node): node is Element => node.nodeType === node.ELEMENT_NODE);

function nameOf(element: Element): string {
  const title = childrenOf(element)
    .find(({ localName }) => localName === 'title')
    ?.textContent?.trim();
  const named = ['inkscape:label', 'data-name', 'id'].map((name) => element.getAttribute(name));
  return title || named.find(Boolean) || '';
}

function transformOf(element: Element): string {
  const text = element.getAttribute('transform') ?? '';
  if (text.length <= LONGEST_TRANSFORM && !text.replace(TRANSFORM, '')) return text;
  throw new InputError(`line ${element.lineNumber}: the transform ${quote(text)} cannot be read`);
}

function viewBoxOf(element: Element): number[] | undefined {
  const box = (element.getAttribute('viewBox') ?? '')
    .trim()
    .split(/[\s,]+/)
    .map(Number);
  return box.length === 4 && box.every(Number.isFinite) && box[2] > 0 && box[3] > 0 ? box : undefined;
}

const ALIGNMENTS: Readonly<Record<string, number>> = { Min: 0, Mid: 0.5, Max: 1 };

/** The transform that fits an element's view box into a viewport of that size. */
function fitInto(element: Element, size: Page): string {
  const box = viewBoxOf(element);
  if (!box) return '';
  const fit = element.getAttribute('preserveAspectRatio') ?? '';
  const stretch = [size[0] / box[2], size[1] / box[3]];
  const even = (fit.includes('slice') ? Math.max : Math.min)(...stretch);
  const scale = fit.includes('none') ? stretch : [even, even];
  const aligned = /x(M\w\w)Y(M\w\w)/.exec(fit);
  const shift = [0, 1].map((axis) => {
    const spare = size[axis] - scale[axis] * box[2 + axis];
    return spare * (ALIGNMENTS[aligned?.[1 + axis] ?? ''] ?? 0.5) - scale[axis] * box[axis];
  });
  return `translate(${shift}) scale(${scale})`;
}

function sizeOf(element: Element, within: Page): Page {
  const [width, height] = ['width', 'height'].map((name, axis) => lengthOf(element, name, within[axis]));
  return [width || within[0], height || within[1]];
}

const pageOf = (element: Element, size: Page) => (viewBoxOf(element)?.slice(2) as Page | undefined) ?? size;

interface Place {
  readonly transforms: readonly string[];
  readonly page: Page;
  readonly depth: number;
  readonly stroke?: string;
  /** The clone that shows it, whose name and size it takes. */
  readonly clone?: Element;
}

export class Figures {
  readonly found: Figure[] = [];
  /** Whether any shape or layer is hidden. */
  hides = false;
  private readonly byId = new Map<string, Element>();
  private readonly styles: Styles;
  private elements = 0;
  private characters = 0;

  constructor(svg: Document) {
    const root = svg.documentElement;
    if (root?.localName !== 'svg')
      throw new InputError('this is not an SVG: its outermost element is no <svg>');
    for (const element of [...root.getElementsByTagName('*')].reverse())
      this.byId.set(element.getAttribute('id') ?? '', element);
    const page = pageOf(root, sizeOf(root, [0, 0]));
    const size = sizeOf(root, page);
    // The drawing keeps its own units, and takes only a stretch from the page.
    const stretched = root.getAttribute('preserveAspectRatio')?.includes('none');
    const stretch = (stretched && (size[1] * page[0]) / (size[0] * page[1])) || 1;
    const transforms = [transformOf(root), `scale(1 ${stretch})`];
    this.styles = new Styles(root);
    const { stroke } = this.styles.of(root);
    for (const child of childrenOf(root)) this.visit(child, { transforms, page, depth: 0, stroke });
  }

  private visit(element: Element, place: Place): void {
    checkAtMost('elements', ++this.elements, MOST_ELEMENTS);
    if (place.depth > DEEPEST)
      throw new InputError(`line ${element.lineNumber}: groups and clones lie more than ${DEEPEST} deep`);
    const kind = element.localName ?? '';
    const data = pathDataOf(element, place.page);
    const isGroup = GROUPS.has(kind) || (kind === 'symbol' && place.clone);
    if (!data && !isGroup && kind !== 'use') return;
    const { display, stroke = place.stroke ?? 'none' } = this.styles.of(element);
    if (display === 'none') {
      this.hides = true;
      return;
    }
    const transforms = [...place.transforms, transformOf(element)].filter(Boolean);
    const within = { transforms, page: place.page, depth: place.depth + 1, stroke };
    if (kind === 'use') this.visitClone(element, within);
    else if (isGroup) {
      const inner = kind === 'svg' || kind === 'symbol' ? viewportOf(element, within, place.clone) : within;
      for (const child of childrenOf(element)) this.visit(child, inner);
    } else {
      this.characters += data.length;
      checkAtMost('characters of path data', this.characters, MOST_PATH_CHARACTERS);
      const name = (place.clone && nameOf(place.clone)) || nameOf(element);
      this.found.push({ name, line: element.lineNumber, data, transforms, stroked: stroke !== 'none' });
    }
  }

  /** Only of what is in this file. */
  private visitClone(clone: Element, place: Place): void {
    const address = clone.getAttribute('href') || clone.getAttribute('xlink:href') || '';
    const original = /^#./.test(address) && this.byId.get(address.slice(1));
    if (original) this.visit(original, { ...moved(clone, place), clone });
  }
}

function moved(element: Element, place: Place): Place {
  const by = ['x', 'y'].map((name, axis) => lengthOf(element, name, place.page[axis]) ?? 0);
  return { ...place, transforms: [...place.transforms, `translate(${by})`] };
}

/** What is within a nested drawing or a symbol. */
function viewportOf(element: Element, place: Place, clone?: Element): Place {
  const own = sizeOf(element, place.page);
  const size = clone ? sizeOf(clone, own) : own;
  const { transforms } = moved(element, place);
  return { ...place, transforms: [...transforms, fitInto(element, size)], page: pageOf(element, size) };
}
