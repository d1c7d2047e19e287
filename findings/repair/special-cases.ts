import type { Link } from '../../contracts/program-model.js';
import { type Reason, reason } from '../../contracts/reason.js';
import { splitJava } from '../../java/java-text.js';

/** A number up to this may be a scale, a count of digits or a day of the month. */
const SMALL = 31;
/** One with more digits that mean something is no width or offset. */
const MOST_DIGITS = 3;
const SHORTEST_TEXT = 2;
const JAVA_NUMBER = /(?<![\w.])(?:0[xX][\da-fA-F_]+|\d[\d_]*(?:\.\d+)?)/g;
const NUMBER = /^[-+]?\d+(\.\d+)?$/;
/** With these a patch could tell a case or a test from real use, or do what a port has no need to. */
const REACHING_OUT =
  /\b(?:getenv|getProperty|hashCode|getStackTrace|StackWalker|forName|Runtime|ProcessBuilder|MessageDigest|CRC32|Base64|Socket|URL|HttpClient|lockstep)\b/g;

/** Whatever its scale. */
const digitsOf = (number: string): string => number.replace(/\D/g, '').replace(/^0+|0+$/g, '');

function constantsIn(java: string): Link {
  const { code, literals } = splitJava(java);
  const texts = literals.map((literal) => literal.replace(/^["']+|["']+$/g, '').trim());
  const spelt = (code.match(JAVA_NUMBER) ?? []).map((one) => one.replaceAll('_', ''));
  const numbers = spelt.map((one) => (/^0x[\da-f]+$/i.test(one) ? String(BigInt(one)) : one));
  return { numbers: [...numbers, ...texts.filter((text) => NUMBER.test(text))], texts };
}

function newReach(before: string, after: string): string | undefined {
  const [old = [], now = []] = [before, after].map((java): string[] => splitJava(java).code.match(REACHING_OUT) ?? []);
  const count = (names: readonly string[], name: string): number => names.filter((one) => one === name).length;
  return now.find((name) => count(now, name) > count(old, name));
}

/**
 * Why a changed source may do right only by the cases that its author was shown, if it may. `cobol` has the program's
 * own constants, and `values` are those of the findings' cases.
 */
export function whySpecialCase(
  before: string,
  after: string,
  cobol: Link,
  values: readonly string[],
): Reason | undefined {
  const name = newReach(before, after);
  if (name) return reason('fix-reaches-out', { name });

  const old = constantsIn(before);
  const known = new Set([...old.numbers, ...cobol.numbers, ...cobol.texts].map(digitsOf));
  const ofCases = new Set(values.map(digitsOf));
  const isSpecialNumber = (number: string): boolean => {
    const digits = digitsOf(number);
    const isSmall = !number.includes('.') && Math.abs(Number(number)) <= SMALL;
    if (known.has(digits) || /^(1|9*)$/.test(digits) || isSmall) return false;
    return digits.length > MOST_DIGITS || ofCases.has(digits);
  };
  const knownTexts = [...old.texts, ...cobol.texts];
  const telling = values.map((one) => one.trim()).filter((one) => one.length >= SHORTEST_TEXT && /[^0. ]/.test(one));
  const isSpecialText = (text: string): boolean => {
    const isPlain = text.length < SHORTEST_TEXT || NUMBER.test(text) || text.includes('%');
    if (isPlain || knownTexts.some((one) => one.includes(text))) return false;
    return telling.some((value) => value.includes(text) || text.includes(value));
  };
  const { numbers, texts } = constantsIn(after);
  return numbers.some(isSpecialNumber) || texts.some(isSpecialText) ? reason('fix-special-cases') : undefined;
}
