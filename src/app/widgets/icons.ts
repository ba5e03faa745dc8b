import { el } from './dom.ts';

/** Stroked paths on a 20 × 20 grid. */
const PATHS = {
  close: 'M5.5 5.5l9 9M14.5 5.5l-9 9',
  check: 'M4.5 10.5l3.5 3.5 7.5-8',
  chevron: 'M8 5.5l4.5 4.5L8 14.5',
  search: 'M9 3.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11zM13 13l4 4',
  swap: 'M4 7h12l-3-3M16 13H4l3 3',
  up: 'M5.5 12l4.5-4.5 4.5 4.5',
  down: 'M5.5 8l4.5 4.5L14.5 8',
  undo: 'M7 4L3.5 7.5 7 11M3.5 7.5H12a4.25 4.25 0 010 8.5H8',
  redo: 'M13 4l3.5 3.5L13 11M16.5 7.5H8A4.25 4.25 0 008 16h4',
  play: 'M6.5 4l9.5 6-9.5 6z',
  sound: 'M3 8h3l4-3.5v11L6 12H3zM12.8 7.7a3.2 3.2 0 010 4.6M15 5.4a6.5 6.5 0 010 9.2',
  muted: 'M3 8h3l4-3.5v11L6 12H3zM13 8l4 4M17 8l-4 4',
  stop: 'M5.5 5.5h9v9h-9z',
  draw: 'M3.5 16.5l1-4L14 3l3 3-9.5 9.5zM12 5l3 3',
  move: 'M10 2.5v15M2.5 10h15M8 4.5l2-2 2 2M8 15.5l2 2 2-2M4.5 8l-2 2 2 2M15.5 8l2 2-2 2',
  rotate: 'M16 10a6 6 0 11-2-4.5M14.5 2.5v3.5H11',
  tilt: 'M3 14l14-6M3 14l-.8-2.5M17 8l-.8-2.5M6 16.5h11',
  tangent: 'M3 16C5 4 15 4 17 16M3 7h14M3 5.5v3M17 5.5v3',
  shape: 'M2.5 7.5L5.5 13h9l3-5.5M10 11v4',
  pad: 'M4.5 10L10 4.5l5.5 5.5M4.5 15.5L10 10l5.5 5.5',
  plus: 'M10 4v12M4 10h12',
  insert: 'M2.5 14h4M13.5 14h4M10 11.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5zM10 3v5M7.5 5.5h5',
  save: 'M10 3v9.5M6 9l4 4 4-4M4 16.5h12',
  trash: 'M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6L14.5 6',
  route: 'M3 16.5c6 0 2-9 8-9M14.5 4.5v6M11.5 7.5h6',
  circuit: 'M7 5.5h6a4.5 4.5 0 010 9H7a4.5 4.5 0 010-9z',
  loop: 'M2 16h5c10 0 9-12 3-12S3 16 13 16h5',
  jump: 'M2 15l5-2.5M14 13.5l4 1.5M8.5 10.5c1.5-2 3.5-1.5 4.5.8',
  magnet: 'M4.5 4v6.5a5.5 5.5 0 0011 0V4H12v6.5a2 2 0 01-4 0V4zM4.5 7H8M12 7h3.5',
  flag: 'M5 17.5V3M5 4h10.5L13 7.5l2.5 3.5H5',
  grid: 'M7.5 3v14M12.5 3v14M3 7.5h14M3 12.5h14',
  ruler: 'M2.5 13.5l11-11 4 4-11 11zM6.5 9.5L8 11M9.5 6.5L11 8',
  frame: 'M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4M10 8.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3z',
  box: 'M10 2.5l6.5 3.5v8L10 17.5 3.5 14V6zM3.5 6L10 9.5 16.5 6M10 9.5v8',
  copy: 'M7.5 7.5h9v9h-9zM12.5 7.5v-4h-9v9h4',
  eye: 'M2 10c4-6.5 12-6.5 16 0-4 6.5-12 6.5-16 0zM10 8a2 2 0 100 4 2 2 0 000-4z',
  hidden: 'M2 10c4-6.5 12-6.5 16 0-4 6.5-12 6.5-16 0zM4 16.5l12-13',
} as const;

export type Icon = keyof typeof PATHS;

const SVG = 'http://www.w3.org/2000/svg';

export function icon(name: Icon): SVGSVGElement {
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('viewBox', '0 0 20 20');
  svg.setAttribute('class', 'icon');
  svg.ariaHidden = 'true';
  svg.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', PATHS[name]);
  return svg;
}

export function iconButton(name: Icon, label: string, onclick: () => void): HTMLButtonElement {
  return el('button', { className: 'icon-button', title: label, ariaLabel: label, onclick }, icon(name));
}
