import type { Isolation } from '../../contracts/isolation.js';
import type { Command, Confined } from '../command.js';

/** One way to keep a program from the rest of the machine. */
export interface BackEnd {
  readonly name: Isolation;
  /** Whether it keeps a command's `privateFolder` in memory. */
  readonly hasPrivateFolders?: boolean;
  start(command: Command): Confined;
}
