import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import { socketFolder } from '../../../database/socket-folder.js';

const CONNECTED = 'Y'.charCodeAt(0);

/** Makes connections to a service in its sandbox. service-starter/starter.c is the other end. */
export class Tunnel {
  private readonly folder = socketFolder();
  readonly path = join(this.folder, 'service');
  private readonly server: Server = createServer((socket) => this.accept(socket));
  private readonly sockets = new Set<Socket>();
  /** Those that the other end has made, and that are not used yet. */
  private readonly spare: Socket[] = [];
  private wake = (): void => {};

  async listen(): Promise<void> {
    await once(this.server.listen(this.path), 'listening');
  }

  private accept(socket: Socket): void {
    this.sockets.add(socket);
    socket.on('error', () => {}).on('close', () => this.sockets.delete(socket));
    this.spare.push(socket);
    this.wake();
  }

  /** Undefined if the service does not listen, or the tunnel is closed. One call at a time. */
  async connect(): Promise<Socket | undefined> {
    if (this.spare.length === 0 && this.server.listening) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
    const socket = this.spare.shift();
    if (!socket || socket.destroyed) return undefined;
    const answer = await new Promise<number | undefined>((resolve) => {
      socket.once('data', (bytes: Buffer) => resolve(bytes[0])).once('close', () => resolve(undefined));
      socket.write('?');
    });
    if (answer === CONNECTED) return socket;
    socket.destroy();
    return undefined;
  }

  close(): void {
    this.server.close();
    for (const socket of this.sockets) socket.destroy();
    this.wake();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
