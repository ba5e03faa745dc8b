// Shaders count towards the page's first load as text. They are joined at run time and TypeScript names their entry
// points and fields, so only the names within a function are shortened.

const LETTERS = [...'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ'];
/** A name that is no member, attribute, attribute's argument or callee. */
const VALUE = /(?<![\w.@]|@\w+\([^)]*)[a-z]\w*\b(?!\()/gi;

const withoutComments = (source) => source.replace(/\/\/.*/g, '');

/** The values that shaders declare outside their functions. A local that hides one keeps its name. */
export const globalsOf = (source) =>
  new Set(
    Array.from(
      withoutComments(source).matchAll(/^(?:@.*)?\b(?:var(?:<.*?>)?|const|override) (\w+)/gm),
      ([, name]) => name,
    ),
  );

function shortenLocals(code, globals) {
  const used = new Set(code.match(VALUE));
  const free = LETTERS.filter((letter) => !used.has(letter) && !code.includes(` ${letter}(`));
  const declared = Array.from(
    code.matchAll(/\b(?:let|var) (\w+)|\b([a-z]\w*):/g),
    (match) => match[1] ?? match[2],
  );
  const locals = [...new Set(declared)].filter((name) => !globals.has(name) && name !== 'default');
  const short = new Map(locals.map((name, i) => [name, free[i]]));
  return code.replace(VALUE, (name) => short.get(name) ?? name);
}

/** A function ends with its first line, or at the next brace in the margin. */
export function minifyShader(source, globals) {
  return withoutComments(source)
    .replace(/\bfn (?:.*\}$|[\s\S]*?^\})/gm, (code) => shortenLocals(code, globals))
    .replace(/\s*([=,:;(){}*/+|^%])\s*/g, '$1')
    .replace(/,([)}])/g, '$1')
    .replace(/(?<=[\w)\]]) - (?!-)/g, '-');
}
