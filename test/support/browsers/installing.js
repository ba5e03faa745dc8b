import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Seconds to wait for another installation. */
const PATIENCE = 600;

export const canInstallPackages = () => process.getuid?.() === 0 && existsSync('/etc/debian_version');

/** The first program of these names on the PATH, or else in one of the places. */
export function findProgram(names, places = []) {
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((dir) => names.map((n) => join(dir, n)));
  return [...onPath, ...places].find((path) => existsSync(path));
}

/** Installs Debian's packages. apt waits for dpkg's lock but not for that of its lists, so our own runs take turns. */
export function installPackages(...words) {
  const apt = `apt-get -o DPkg::Lock::Timeout=${PATIENCE} -o Acquire::Retries=3`;
  const command = `${apt} update && ${apt} install -y ${words.join(' ')}`;
  execFileSync('flock', ['--wait', `${PATIENCE}`, '/etc/debian_version', 'sh', '-c', command], {
    stdio: 'inherit',
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}
