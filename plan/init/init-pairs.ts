import type { JavaClass } from './init-java.js';

const USUAL_SUFFIX =
  /(?:APPLICATION|APP|MAIN|BATCH|JOB|PROGRAM|RUNNER|SERVICE|PORT|CONTROLLER|RESOURCE|CONFIGURATION|CONFIG)+$/;
/** Words by which a comment says what a class was made from. */
const ORIGIN =
  /\b(?:port(?:ed|s)?|migrat\w+|translat\w+|conver\w+|replac\w+|rewrit\w+|equivalent|(?:re)?implement\w+|version|original\w*|legacy|cobol|program-id)\b|移植|移行|変換|相当/i;

const letters = (name: string): string => name.toUpperCase().replace(/[^\p{L}\p{N}]/gu, '');

function byName({ name }: JavaClass, programs: ReadonlyMap<string, string>): string | undefined {
  const simple = letters(name.replace(/^.*\./, ''));
  const inPackage = simple.replace(USUAL_SUFFIX, '') === '' ? letters(name.split('.').at(-2) ?? '') : '';
  return programs.get(simple) ?? programs.get(simple.replace(USUAL_SUFFIX, '') || inPackage);
}

/** A comment may name other programs too, so a name counts only as a heading, as a file, or with a word of origin. */
function byComment({ comments }: JavaClass, programs: ReadonlySet<string>): string | undefined {
  const named = new Set<string>();
  for (const sentence of comments.split(/[.;]\s|。|\n\s*\n/)) {
    for (const { 0: written, 1: word = '', 2: extension, index } of sentence.matchAll(
      /([\w#@$-]+)(\.(?:cbl|cob))?/gi,
    )) {
      const name = extension ? word.toUpperCase() : word;
      const isHeading =
        sentence.slice(0, index).trim() === '' && /^\s*(?:[:：–—-]|$)/.test(sentence.slice(index + written.length));
      if (programs.has(name) && (extension || isHeading || ORIGIN.test(sentence))) named.add(name);
    }
  }
  return named.size === 1 ? [...named][0] : undefined;
}

/** The one program that some of these names of a job, a method or a path's steps stand for. */
export function programNamedBy(names: readonly string[], programs: readonly string[]): string | undefined {
  const forms = names.map(letters).flatMap((name) => [name, name.replace(/^(?:RUN|START|LAUNCH|EXECUTE)/, '')]);
  const wanted = new Set(forms.flatMap((form) => [form, form.replace(USUAL_SUFFIX, '')]));
  const [only, rival] = programs.filter((program) => wanted.has(letters(program)));
  return rival ? undefined : only;
}

/** For each program, the classes that are plainly its port. Those named after it outrank those that mention it. */
export function findPorts(programs: readonly string[], classes: readonly JavaClass[]): Map<string, JavaClass[]> {
  const byLetters = new Map(programs.map((name) => [letters(name), name]));
  const names = new Set(programs);
  const [named, mentioned] = [new Map<string, JavaClass[]>(), new Map<string, JavaClass[]>()];
  for (const main of classes) {
    const own = byName(main, byLetters);
    const [ports, program] = own ? [named, own] : [mentioned, byComment(main, names)];
    if (program) ports.set(program, [...(ports.get(program) ?? []), main]);
  }
  return new Map([...mentioned, ...named]);
}
