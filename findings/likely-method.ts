import type { Finding } from '../contracts/evidence.js';
import { withoutSubscripts } from '../contracts/field.js';
import type { JavaMethod, PortSide } from '../contracts/port-side.js';
import type { SourceStatement } from '../contracts/root-cause.js';
import { wordsOf } from '../records/name-words.js';

type Shown = Pick<Finding, 'differences' | 'cause' | 'stderr' | 'port_lines'>;

/** What each kind of evidence counts for, at its strongest. */
const WEIGHTS = { thrown: 1.5, statement: 1, decision: 0.5, field: 0.5, ran: 1, ranAlone: 1.5, strayed: 1 };

/** The port's own methods in a stack trace, the innermost first. */
function throwers({ methods }: PortSide, stderr: string): number[] {
  return [...stderr.matchAll(/^\s+at .*\((.+\.java):(\d+)\)$/gm)].flatMap(([, file, line]) => {
    const at = methods.findLastIndex(
      (method) =>
        `/${method.file}`.endsWith(`/${file}`) && method.line <= Number(line) && Number(line) <= method.end_line,
    );
    return at < 0 ? [] : [at];
  });
}

/** The method of the port in which a finding's cause most likely lies. Undefined if nothing points to one. */
export function likelyMethod(
  port: PortSide | undefined,
  { differences, cause, stderr, port_lines = [] }: Shown,
): JavaMethod | undefined {
  const [traced] = port_lines.flatMap(({ file, method }) => (method ? [{ ...method, file }] : []));
  if (traced) return traced;
  const [first] = differences;
  if (!port || !first || first.class === 'legacy-defect') return undefined;
  const scores = port.methods.map(() => 0);
  const add = (method: number, score: number): void => {
    scores[method] = (scores[method] ?? 0) + score;
  };
  const addRanked = (methods: readonly number[], score: number): void => {
    for (const [rank, method] of methods.entries()) add(method, score / (rank + 1));
  };
  const counterparts = (place: SourceStatement | undefined): number[] =>
    port.paragraphs.find(({ program, name }) => program === place?.program && name === place.paragraph)?.methods ?? [];

  if (first.kind === 'abend') addRanked(throwers(port, stderr), WEIGHTS.thrown);
  // Where no one field is wrong, the statement only wrote the record out, or ended the run.
  addRanked(counterparts(cause.origin ?? cause.statement), WEIGHTS.statement * (first.field ? 1 : 0.3));
  addRanked(counterparts(cause.decisions.at(-1)), WEIGHTS.decision);
  const words = wordsOf(first.field ?? '');
  for (const [at, method] of port.methods.entries())
    add(at, (WEIGHTS.field * words.filter((word) => method.words.includes(word)).length) / Math.max(1, words.length));
  const field = first.field && withoutSubscripts(first.field);
  const symptom = port.symptoms.find((one) => one.output === first.output && one.field === field);
  const suspects = first.class === 'port-defect' ? (symptom?.methods ?? []) : [];
  const highest = Math.max(0.01, ...suspects.map(({ score }) => score));
  const usual = suspects.map(({ score }) => score).sort((a, b) => a - b)[suspects.length >> 1] ?? 0;
  for (const { method, score, strays } of suspects) {
    add(method, WEIGHTS.ran * (score / highest) ** 2 + WEIGHTS.strayed * strays);
    // Code that runs only when the field differs, while most runs regardless, is all but the defect itself.
    add(method, WEIGHTS.ranAlone * Math.max(0, score - usual) * score);
  }
  // A constructor with nothing in it runs in every case, and does nothing.
  for (const [at, { words: own }] of port.methods.entries()) if (own.length === 0) scores[at] = 0;

  const best = Math.max(0, ...scores);
  const method = best > 0 ? port.methods[scores.indexOf(best)] : undefined;
  return method && { name: method.name, file: method.file, line: method.line };
}
