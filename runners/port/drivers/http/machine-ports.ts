// With no sandbox, a service shares the machine's ports with every other program, such as the service of another agent.
import { once } from 'node:events';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';

const LISTEN = '0A';

/** It is free now. Another program may take it before the service does. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A process may end, or close a file, while it is looked at. */
function orNothing(read: () => string[]): string[] {
  try {
    return read();
  } catch {
    return [];
  }
}

/** The sockets that listen on a port, named as the links in /proc/PID/fd name them. `table` is /proc/net/tcp. */
export function listenersIn(table: string, port: number): string[] {
  return table.split('\n').flatMap((line) => {
    const columns = line.trim().split(/\s+/);
    const own = Number.parseInt(columns[1]?.split(':')[1] ?? '', 16);
    return own === port && columns[3] === LISTEN ? [`socket:[${columns[9]}]`] : [];
  });
}

function filesOfGroup(group: number): string[] {
  const isMember = (pid: string): boolean => {
    const fields = orNothing(() =>
      readFileSync(`/proc/${pid}/stat`, 'latin1')
        .replace(/^.*\) /s, '')
        .split(' '),
    );
    return Number(fields[2]) === group;
  };
  const members = readdirSync('/proc').filter((name) => /^\d+$/.test(name) && isMember(name));
  const links = members.flatMap((pid) =>
    orNothing(() => readdirSync(`/proc/${pid}/fd`).map((fd) => `/proc/${pid}/fd/${fd}`)),
  );
  return links.flatMap((link) => orNothing(() => [readlinkSync(link)]));
}

/** Who listens on a port: nobody, only the processes of a group, or another program too. */
export function listenerOf(port: number, group: number): 'nobody' | 'own' | 'other' {
  const listeners = (): string[] =>
    ['tcp', 'tcp6'].flatMap((name) => orNothing(() => listenersIn(readFileSync(`/proc/net/${name}`, 'latin1'), port)));
  const found = listeners();
  if (found.length === 0) return 'nobody';
  const own = filesOfGroup(group);
  return found.every((socket) => own.includes(socket)) ? 'own' : 'other';
}
