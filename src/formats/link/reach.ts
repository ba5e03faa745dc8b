// Whether a link will get to a friend, and open when it does.
import { InputError } from '../../layout/input-error.ts';
import { quote } from '../io/text.ts';

/** Where `hoverline` serves the editor. */
export const USUAL_PORT = 2159;
export const LOCAL_PAGE = `http://127.0.0.1:${USUAL_PORT}/`;

const THIS_COMPUTER = /^(127(\.\d+){3}|0\.0\.0\.0|\[::1\]|(.+\.)?localhost)$/;
const PRIVATE_NUMBERS =
  /^(10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.\d+\.\d+$|^\[f[c-e]/;
const PRIVATE_NAMES = /^[^.:]+$|\.(local|lan|internal|home\.arpa)$/;

/** The longest message of each. */
const PLACES = [
  ['Discord', 2000],
  ['Telegram', 4096],
  ['Slack', 40_000],
] as const;

function urlOf(address: string): URL | undefined {
  try {
    if (/^[a-z][\w+.-]*:(?!\d)/i.test(address)) return new URL(address);
    const url = new URL(`https://${address}`);
    return THIS_COMPUTER.test(url.hostname) ? new URL(`http://${address}`) : url;
  } catch {
    return undefined;
  }
}

/** A page's address as a person gives it, without the password, query and fragment that it may have. */
export function pageAt(address: string): URL {
  // A browser makes a host's name of a path, or of words with spaces.
  const url = /^[\w[][^\s/]*(\/|$)/.test(address.trim()) && urlOf(address.trim());
  if (url && /^https?:$/.test(url.protocol)) return new URL(url.origin + url.pathname);
  throw new InputError(
    `${quote(address)} is not the address of a page, such as https://example.org/hoverline/`,
  );
}

export function pageWarnings({ hostname, protocol }: URL): string[] {
  if (THIS_COMPUTER.test(hostname))
    return [
      `${hostname} is this computer, so others cannot open the link with a click; give the address of a hosted page`,
    ];
  const isPrivate = PRIVATE_NUMBERS.test(hostname) || PRIVATE_NAMES.test(hostname);
  return [
    ...(isPrivate ? [`${hostname} is a private address, so the link opens only on your own network`] : []),
    ...(protocol === 'http:'
      ? ['the page cannot draw at an http:// address, since WebGPU needs https://']
      : []),
  ];
}

export function lengthWarnings({ length }: string): string[] {
  const places = PLACES.filter(([, longest]) => length > longest).map(
    ([name, longest]) => `${name} (${longest.toLocaleString('en-US')})`,
  );
  const list = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(places);
  return places.length > 0 ? [`the link is too long for a message on ${list}`] : [];
}
