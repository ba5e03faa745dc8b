import { InputError } from '../../layout/input-error.ts';
import { lineAt } from './text.ts';

/** The parser takes some 60 bytes for each list or object, however little it holds. */
function checkContainers(text: string, most: number, limit: string): void {
  // Not by a pattern, since the engine keeps the last text that one matched.
  let [list, object] = [text.indexOf('['), text.indexOf('{')];
  for (let count = 1; list >= 0 || object >= 0; count++) {
    const at = object < 0 || (list >= 0 && list < object) ? list : object;
    if (at === list) list = text.indexOf('[', at + 1);
    else object = text.indexOf('{', at + 1);
    if (count <= most) continue;
    const line = lineAt(text, at);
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
