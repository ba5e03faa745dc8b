/** The overlays' colours. They match the page's design tokens. */
export const COLOURS = {
  accent: '#38d6f5',
  selected: '#ffb640',
  node: '#f2f6fc',
  otherNode: '#8c99b0',
  start: '#4fdc9a',
  link: '#c792ff',
  teleporter: '#e055ff',
  zone: '#a78bfa',
  jumpZone: '#f472b6',
  muted: '#667186',
  outline: '#0b0e14',
  x: '#ff6b7a',
  y: '#7be06b',
  z: '#5aa9ff',
  plain: '#f2f6fc',
} as const;
