import type { Difference } from '../contracts/evidence.js';

export type CrashSite = NonNullable<Difference['crash']>;

/** The innermost place may be a helper that is called for many purposes, so its caller counts too. */
const PLACES = 2;
const EXCEPTION = /^(?:Exception in thread "[^"]*" |Caused by: )?((?:[\w$]+\.)*[\w$]*(?:Exception|Error|Throwable))\b/;
const JAVA_FRAME = /^\s+at (?:[^\s/]*\/+)*([\w$.]+)\.[\w$<>]+\(([^():]+:\d+)\)$/;
const NOT_THE_PORT = /^(java|javax|jdk|sun|com\.sun|lockstep)\./;
const NODE_FRAME = /^\s+at .*\/([^/:]+\.[cm]?js:\d+):\d+\)?$/;
const PYTHON_FRAME = /^\s+File "(?:.*\/)?([^/"]+)", line (\d+)/;

function javaPlaces(lines: readonly string[], main: string): string[] {
  const frames = lines.flatMap((line) => {
    const [, type = '', place] = JAVA_FRAME.exec(line) ?? [];
    return place && !NOT_THE_PORT.test(type) ? [{ type, place }] : [];
  });
  // A library's frames are the same for many causes.
  const ownPackage = main.split('.').slice(0, -1).slice(0, 2).join('.');
  const own = frames.filter(({ type }) => type.startsWith(ownPackage));
  return (own.length > 0 ? own : frames).map(({ place }) => place);
}

function scriptPlaces(lines: readonly string[]): string[] {
  const python = lines.flatMap((line) => PYTHON_FRAME.exec(line)?.slice(1).join(':') ?? []);
  return [...python.reverse(), ...lines.flatMap((line) => NODE_FRAME.exec(line)?.[1] ?? [])];
}

/** What a port threw and where, from the stack trace that it printed. It holds no message, and so no value. */
export function crashSiteOf(stderr: string, main = ''): CrashSite | undefined {
  const all = stderr.split(/\r?\n/);
  const lastCause = all.findLastIndex((line) => line.startsWith('Caused by: '));
  const lines = all.slice(Math.max(0, lastCause));
  const exception = lines.map((line) => EXCEPTION.exec(line)?.[1]).find(Boolean) ?? '';
  const ofJava = [...javaPlaces(lines, main), ...javaPlaces(all.slice(0, Math.max(0, lastCause)), main)];
  const places = [...ofJava, ...scriptPlaces(all)].slice(0, PLACES);
  return places.length > 0 ? { exception, places } : undefined;
}
