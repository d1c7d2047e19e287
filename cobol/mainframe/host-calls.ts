// The ways in which a printed source asks the host for what cobc has no words for.
import { afterComma, printBytes } from '../probes/print-tokens.js';
import type { Rewrites } from '../probes/rewrites.js';

type Pieces = readonly string[];

/** As runners/legacy/cobol-host/host-functions.c knows them. */
const LETTERS = {
  number: 'N',
  address: 'A',
  convert: 'C',
  compared: 'K',
  reverse: 'R',
  trim: 'T',
  letterCase: 'L',
  singleSpaces: 'S',
  isDoubleByte: 'D',
  plainCurrency: 'P',
  // These are in runners/legacy/cobol-host/language.c.
  content: 't',
  partStart: 's',
  partLength: 'l',
  assign: 'a',
  setLength: 'z',
  followPointer: 'g',
  transcode: 'x',
  singleBytes: 'c',
  unicode: 'u',
  invoke: 'f',
  keep: 'k',
  kept: 'r',
  jsonGenerate: 'j',
  jsonParse: 'p',
  xmlGenerate: 'm',
  xmlOpen: 'o',
  xmlNext: 'n',
  xmlFeed: 'd',
} as const;

/** An operand that the host works out. It is a function, so it can stand wherever a sending item can. */
export function hostFunction(name: keyof typeof LETTERS, numbers: readonly number[], ...operands: Pieces[]): string[] {
  const marker = `"LOCKSTEP:${LETTERS[name]}${numbers.join(' ')}"`;
  return [`FUNCTION CONCATENATE ( ${marker}`, ...operands.flatMap(afterComma), ')'];
}

/** A function of the host that gives a number, in a form that cobc takes for one. */
export function hostNumber(...request: Parameters<typeof hostFunction>): string[] {
  return ['FUNCTION NUMVAL (', ...hostFunction(...request), ')'];
}

/** A statement that works out a function of the host for what it does. Unlike a CALL, it takes any operand. */
export function hostStatement(...request: Parameters<typeof hostFunction>): string[] {
  return ['IF', ...hostFunction(...request), '= "0" CONTINUE END-IF'];
}

/** The start of a function of the host, up to the operands that the source has. */
export function openHostFunction(...request: Parameters<typeof hostFunction>): string[] {
  const pieces = hostFunction(...request).slice(0, -1);
  return [...pieces.slice(0, -1), `${pieces.at(-1)} ,`];
}

/** A statement that calls the host, and leaves RETURN-CODE as it is. */
export function hostCall(name: string, ...operands: Pieces[]): string[] {
  return ['CALL', ...printBytes(`LOCKSTEP_${name}`), 'USING', ...operands.flat(), 'RETURNING NOTHING END-CALL'];
}

/** Declares an item with no storage of its own, through which another's bytes are seen under other clauses. */
export function declareView(rewrites: Rewrites, clauses: string): string {
  const name = `LOCKSTEP-VIEW-${rewrites.storage.size}`;
  rewrites.storage.add(`01 ${name} BASED ${clauses}.`);
  return name;
}

export function pointView(view: string, item: Pieces): string[] {
  return [`SET ADDRESS OF ${view} TO ADDRESS OF`, ...item];
}
