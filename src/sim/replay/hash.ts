import type { Layout } from '../../layout/layout.ts';
import { findStart } from '../../layout/lookup.ts';

/** Sixteen hex digits from two multiplicative hashes. It reveals a difference; it is no defence against forgery. */
export function hashText(text: string): string {
  let first = 0x811c9dc5;
  let second = 0x9e3779b9;
  for (let i = 0; i < text.length; i++) {
    first = Math.imul(first ^ text.charCodeAt(i), 0x01000193);
    second = Math.imul(second ^ text.charCodeAt(i), 0x85ebca6b);
    second ^= second >>> 13;
  }
  return [first, second].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}

/** Keys that cannot change a flight. */
const IGNORED = new Set(['id', 'name', 'colours']);

/** An object's values in the order of their keys, so that it does not matter how the object was built. */
function canonical(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const entries = Object.entries(value).filter(([key]) => !IGNORED.has(key));
  return entries.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, entry]) => entry);
}

/** Covers the track and the zones, and survives saving and opening. The play settings are not included. */
export function layoutHash(layout: Layout): string {
  const { routes, zones, sectionLength, junctionThreshold, rules } = layout;
  const start = findStart(layout);
  const linked = routes.map((route) => ({ ...route, link: routes.findIndex(({ id }) => id === route.link) }));
  const parts = [linked, start?.routeIndex, start?.nodeIndex, zones, sectionLength, junctionThreshold, rules];
  return hashText(JSON.stringify(parts, canonical));
}
