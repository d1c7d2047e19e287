import type { Case } from '../../contracts/case.js';
import type { Follow, Path } from './path.js';

/** One try at a branch. It may run only so many cases. */
export class Attempt {
  /** A path with something in doubt leads nowhere, unless the try began with one. */
  private readonly allowsDoubt: boolean;

  constructor(
    readonly follow: Follow,
    start: Path,
    private runs: number,
    /** How many tries have failed before it. Later ones guess more. */
    readonly earlier: number,
  ) {
    this.allowsDoubt = start.run.doubt !== undefined;
  }

  get isSpent(): boolean {
    return this.runs <= 0;
  }

  async run(input: Case | undefined): Promise<Path | undefined> {
    if (!input || this.isSpent) return undefined;
    this.runs -= 1;
    const [path] = await this.follow([input]);
    return path?.run.doubt && !this.allowsDoubt ? undefined : path;
  }
}
