import type { Case, Row } from '../contracts/case.js';
import type { ProbedRun } from '../contracts/feedback.js';
import type { CaseSpace } from './case-space.js';
import { Draft } from './draft.js';

const ENDED_ENTRIES = ['accept-at-end', 'sysin-exhausted'];
/** Enough cards to finish a round of questions, and then to leave a menu or two. */
const CARDS = 10;

/** Whether the program never ended because it was waiting for a card. Such a case is not valid. */
export function waitsForCard({ ending, reached = [] }: ProbedRun): boolean {
  return ending === 'loop' && reached.some((id) => ENDED_ENTRIES.includes(id));
}

/** Finishes a dialogue on SYSIN with the words that the program tests for, and learns which of them end it. */
export class Dialogues {
  private readonly file: number;
  /** Cards with a constant of one of their fields, and cards that start with any constant of the program. */
  private words?: { own: Row[]; any: Row[] };
  /** The last cards of the latest dialogues that ended. */
  private readonly endings: (readonly Row[])[] = [];
  private readonly tried = new WeakMap<Case, readonly Row[]>();

  constructor(private readonly space: CaseSpace) {
    this.file = space.model.files.findIndex(({ dd, input }) => dd === 'SYSIN' && input);
  }

  private ownWords(): Row[] {
    const { space, file } = this;
    return [...(space.model.files[file]?.layouts.keys() ?? [])].flatMap((layout) => {
      const deciding = space.fieldsOf(file, layout).filter(({ slot }) => slot.decides);
      return deciding.flatMap((own) =>
        (own.listed ?? own.constants).map((value) =>
          space.makeRow(file, layout, (domain) => (domain === own ? value : space.values.plain(domain))),
        ),
      );
    });
  }

  /** Items of several lengths that take cards make one layout, in which a word lies across fields. */
  private anyWords(): Row[] {
    const { space, file } = this;
    const size = space.model.files[file]?.max_length ?? 0;
    const texts = space.model.constants.texts.filter((text) => text.length <= size);
    return texts.map((text) => space.recast(file, Buffer.from(text.padEnd(size), 'latin1'), space.pickLayout(file)));
  }

  private drawEnding(): Row[] {
    const { random } = this.space;
    this.words ??= { own: this.ownWords(), any: this.anyWords() };
    const { own, any } = this.words;
    const words = random.sample(
      own.length > 0 && random.chance(0.5) ? own : [...own, ...any],
      random.pick([1, 1, 2, 3]),
    );
    return Array.from({ length: CARDS }, () => random.pick(words)).filter((card) => card !== undefined);
  }

  /** The case with more cards. */
  finish(input: Case): Case | undefined {
    const { random } = this.space;
    if (this.file < 0) return undefined;
    const ending = (random.chance(0.8) && random.pick(this.endings)) || this.drawEnding();
    const draft = new Draft(this.space, input);
    const rows = draft.editRows(this.file);
    // An ending that has failed makes way for the next.
    rows.splice(rows.length - (this.tried.get(input)?.length ?? 0), CARDS, ...ending);
    const finished = draft.finish();
    this.tried.set(finished, ending);
    return finished;
  }

  /** The one case is the other with some cards in another form. */
  noteMended(input: Case, mended: Case): void {
    const ending = this.tried.get(input);
    if (ending) this.tried.set(mended, ending);
  }

  noteEnded(input: Case): void {
    const ending = this.tried.get(input);
    if (ending && this.endings.unshift(ending) > 32) this.endings.pop();
  }
}
