/** The very text that `projectText` gives, from that of `Original.abridge` and the original's own. */
export function unabridged(text: string, original: string): string {
  const between = ',\n        ';
  const lines = [...original.matchAll(/"nodes": \[\n {8}(.*?)\n {6}\]/gs)].flatMap(([, list]) =>
    list.split(between),
  );
  return text.replace(/(?<=\n {8})@(\d+)-(\d+)/g, (_, first, end) => lines.slice(first, end).join(between));
}
