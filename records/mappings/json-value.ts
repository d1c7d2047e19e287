// JSON to values and back. `JSON.parse` alone would round every number to a double.
import { NULL, parseNumber, textOf, type Value } from './value.js';

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]|[^\s"[\]{},:]+/g;

function scalarOf(token: string): Value {
  if (token.startsWith('"')) return { kind: 'text', text: JSON.parse(token) };
  if (token === 'true' || token === 'false') return { kind: 'boolean', value: token === 'true' };
  if (token === 'null') return NULL;
  const number = parseNumber(token);
  return number ? { kind: 'decimal', ...number } : { kind: 'text', text: token };
}

function build(token: string, next: () => string): Value {
  if (token === '[') {
    const items: Value[] = [];
    for (let item = next(); item !== ']'; item = next()) items.push(build(item, next));
    return { kind: 'list', items };
  }
  if (token !== '{') return scalarOf(token);
  const properties = new Map<string, Value>();
  for (let key = next(); key !== '}'; key = next()) {
    const name: string = JSON.parse(key);
    if (properties.has(name)) throw new SyntaxError(`${key} stands twice`);
    properties.set(name, build(next(), next));
  }
  return { kind: 'object', properties };
}

/** Undefined if it is not JSON, or if an object has one name twice. */
export function parseJson(text: string): Value | undefined {
  try {
    JSON.parse(text);
    const tokens = text.match(TOKEN) ?? [];
    let at = 0;
    const next = (): string => tokens[at++] ?? '';
    return build(next(), next);
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError) return undefined;
    throw error;
  }
}

/** On one line, with no spaces. */
export function printJson(value: Value): string {
  if (value.kind === 'list') return `[${value.items.map(printJson)}]`;
  if (value.kind === 'object')
    return `{${[...value.properties].map(([name, own]) => `${JSON.stringify(name)}:${printJson(own)}`)}}`;
  if (value.kind === 'null') return 'null';
  return value.kind === 'decimal' || value.kind === 'boolean' ? textOf(value) : JSON.stringify(value.text);
}
