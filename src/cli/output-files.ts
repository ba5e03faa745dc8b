// Writing the files that a command names: whole or not at all, and with nothing changed but their content.
import { randomUUID } from 'node:crypto';
import { constants, fstatSync, type Stats, statSync } from 'node:fs';
import { access, open, readlink, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, isAbsolute, join, sep } from 'node:path';
import { aboutFile } from '../formats/registry.ts';
import { InputError } from '../layout/input-error.ts';
import { explainSystemError } from './files.ts';
import { writeStdout } from './output.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
const WRITE_BITS = 0o222;
const OWNER_BITS = 0o700;

/** How a system refuses a new file in the folder, the old owner on it, or renaming over a mount. */
const CANNOT_REPLACE = ['EACCES', 'EPERM', 'EINVAL', 'ENOTSUP', 'ENOSYS', 'EROFS', 'EBUSY'];

/** For `catch`: a failure with one of these codes gives undefined. */
const allowing =
  (...codes: string[]) =>
  (error: NodeJS.ErrnoException): undefined => {
    if (!codes.includes(error.code ?? '')) throw error;
  };

/** By path or descriptor. Inode numbers can be too large for a float. */
function isSameFile(...files: [string, string | number]): boolean {
  try {
    const [a, b] = files.map((file) =>
      typeof file === 'string' ? statSync(file, { bigint: true }) : fstatSync(file, { bigint: true }),
    );
    return a.dev === b.dev && a.ino === b.ino;
  } catch {
    return false;
  }
}

/** Where symbolic links lead, even to a file that is not there yet. */
async function targetOf(path: string): Promise<string> {
  const link = await readlink(path).catch(() => undefined);
  if (link === undefined) return path;
  // Not joined, since `..` after a linked folder is not that link's parent.
  return targetOf(isAbsolute(link) ? link : dirname(path) + sep + link);
}

/** What is at `path`, if anything, once it is known that it may be written. */
async function writableEntry(path: string): Promise<Stats | undefined> {
  const entry = await stat(path).catch(allowing('ENOENT'));
  if (entry?.isDirectory()) throw new InputError('this is a folder');
  if (!entry) await access(dirname(await targetOf(path)), constants.W_OK);
  // The system lets root write to anything, so the mode is read too.
  else if (!(entry.mode & WRITE_BITS)) throw new InputError('the file is read-only');
  else if (entry.isFile()) await access(path, constants.W_OK);
  return entry;
}

/** Refuses, before any work is done, a path that cannot be written or that is one of `inputs` by any name. */
export function checkOutput(path: string, inputs: readonly (string | undefined)[]): Promise<void> {
  return aboutFile(path, async () => {
    await writableEntry(path).catch(explainSystemError);
    if (inputs.some((input) => input && isSameFile(path, input)))
      throw new InputError('the run reads this file, so its output cannot replace it');
  });
}

/** A signal to stop takes effect once `work` is over. */
async function uninterrupted(work: () => Promise<void>): Promise<void> {
  let received: NodeJS.Signals | undefined;
  const hold = (signal: NodeJS.Signals) => {
    received = signal;
  };
  for (const signal of STOP_SIGNALS) process.on(signal, hold);
  try {
    await work();
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, hold);
    if (received) process.kill(process.pid, received);
  }
}

/** Through a temporary file, which nobody else can read until it has the old one's owner and mode. */
async function replace(path: string, bytes: Uint8Array, old?: Stats): Promise<void> {
  const target = await targetOf(path);
  const temporary = join(await realpath(dirname(target)), `.hoverline-${randomUUID()}.tmp`);
  const file = await open(temporary, 'wx', old && old.mode & OWNER_BITS);
  try {
    if (old) await file.chown(old.uid, old.gid);
    if (old) await file.chmod(old.mode);
    await file.writeFile(bytes);
    await file.sync();
    await file.close();
    await rename(temporary, target);
  } finally {
    await file.close();
    await rm(temporary, { force: true });
  }
}

/** The file grows first, so that a full disk is met before any of the old content is touched. */
async function overwrite(path: string, bytes: Uint8Array, old: Stats): Promise<void> {
  const file = await open(path, constants.O_WRONLY);
  const writeRange = async (from: number, to: number) => {
    for (let at = from; at < to; ) at += (await file.write(bytes, at, to - at, at)).bytesWritten;
  };
  let size = old.size;
  try {
    await writeRange(old.size, bytes.length);
    await writeRange(0, Math.min(old.size, bytes.length));
    size = bytes.length;
  } finally {
    await file.truncate(size).finally(() => file.close());
  }
}

async function store(path: string, bytes: Uint8Array, old?: Stats): Promise<void> {
  if (!old) return replace(path, bytes);
  // Renaming would part the file from its other names.
  if (old.nlink !== 1) return overwrite(path, bytes, old);
  await replace(path, bytes, old).catch((error) => {
    allowing(...CANNOT_REPLACE)(error);
    return overwrite(path, bytes, old);
  });
}

async function write(path: string, bytes: Uint8Array): Promise<void> {
  const old = await writableEntry(path);
  // Opening /dev/stdout again would empty a file that the shell appends to, and fails on a socket.
  if (isSameFile(path, process.stdout.fd)) writeStdout(bytes);
  else if (isSameFile(path, process.stderr.fd)) process.stderr.write(bytes);
  else if (old && !old.isFile()) await writeFile(path, bytes).catch(allowing('EPIPE'));
  else await uninterrupted(() => store(path, bytes, old));
}

/** A failure or a signal leaves the old file or the new one, and no other. */
export function writeOutput(path: string, bytes: Uint8Array): Promise<void> {
  return aboutFile(path, () => write(path, bytes).catch(explainSystemError));
}
