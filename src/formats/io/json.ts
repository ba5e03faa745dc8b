import { InputError } from '../../layout/input-error.ts';
import { lineAt } from './text.ts';

/** The parser takes some 60 bytes for each list or object, however little it holds. */
function checkContainers(text: string, most: number, limit: string): void {
  const opening = /[[{]/g;
  for (let count = 1; opening.test(text); count++) {
    if (count <= most) continue;
    const line = lineAt(text, opening.lastIndex);
    throw new InputError(
      `line ${line}: the file has far more lists and objects than the limit of ${limit} needs`,
    );
  }
}

/** `limit` says in the format's own terms, such as "9 nodes", what `mostContainers` is ample for. */
export function parseJson(text: string, mostContainers: number, limit: string): unknown {
  checkContainers(text, mostContainers, limit);
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as SyntaxError;
    const position = /at position (\d+)/.exec(message)?.[1];
    if (message.includes('end of JSON') || Number(position) >= text.trimEnd().length) {
      throw new InputError(
        `the file is cut short: its JSON ends unfinished at line ${lineAt(text, text.length)}`,
      );
    }
    const where = position ? `line ${lineAt(text, Number(position))}: ` : '';
    throw new InputError(
      `${where}this is not valid JSON (${message.replace(/ in JSON.*| is not valid JSON/, '')})`,
    );
  }
}
