// The declarations in a Java source, read without a JDK. The source need not compile, and no name is resolved.
import { LITERAL_OR_COMMENT } from './java-text.js';

export interface Annotation {
  /** Without its package. */
  readonly name: string;
  /** The first text or name in each argument. One with no name is `value`. */
  readonly values: ReadonlyMap<string, string>;
}

/** A field, a record's component or a parameter. `type` is as written, without spaces. */
export interface Variable {
  readonly name: string;
  readonly type: string;
  readonly annotations: readonly Annotation[];
}

export interface MethodDeclaration extends Variable {
  readonly parameters: readonly Variable[];
  readonly isPrivate: boolean;
  /** Its parameters and its body, with one space between tokens. */
  readonly code: string;
}

export interface TypeDeclaration {
  /** With those of the types that it lies in, and dots between. */
  readonly name: string;
  readonly annotations: readonly Annotation[];
  readonly parent?: string;
  /** Those that are not static. */
  readonly fields: Variable[];
  readonly methods: MethodDeclaration[];
}

const TOKEN = new RegExp(`${LITERAL_OR_COMMENT.source}|[\\p{L}\\p{N}_$]+|\\S`, 'gu');
const TYPE_WORDS = ['class', 'interface', 'enum', 'record'];
const MODIFIERS = new Set(
  'public protected private static final abstract default synchronized transient volatile native strictfp'.split(' '),
);
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '{': '}', '[': ']' };

const isName = (token = ''): boolean => /^[\p{L}_$]/u.test(token);

/** What a literal holds. */
export function unquoted(literal: string): string {
  return literal.slice(1, -1).replace(/\\(.)/g, (_, letter: string) => (letter === 't' ? '\t' : letter));
}

/** Splits at the commas that are inside no brackets. */
function splitList(tokens: readonly string[]): string[][] {
  const parts: string[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += Number('({[<'.includes(token)) - Number(')}]>'.includes(token));
    if (token === ',' && depth === 0) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts.filter((part) => part.length > 0);
}

function annotationValues(tokens: readonly string[]): Map<string, string> {
  const entries = splitList(tokens).map((part): [string, string] => {
    const isNamed = part[1] === '=';
    const value = part.slice(isNamed ? 2 : 0);
    const literal = value.find((token) => token.startsWith('"'));
    return [(isNamed && part[0]) || 'value', literal ? unquoted(literal) : (value.findLast(isName) ?? '')];
  });
  return new Map(entries);
}

class DeclarationReader {
  readonly types: TypeDeclaration[] = [];
  private at = 0;

  constructor(private readonly tokens: readonly string[]) {}

  private get next(): string | undefined {
    return this.tokens[this.at];
  }

  /** Takes a bracket and all up to its partner, and returns what is between them. */
  private takeBracketed(): string[] {
    const start = this.at;
    const opener = this.next ?? '';
    let depth = 0;
    do {
      depth += Number(this.next === opener) - Number(this.next === CLOSERS[opener]);
      this.at += 1;
    } while (depth > 0 && this.next !== undefined);
    return this.tokens.slice(start + 1, this.at - 1);
  }

  private takeAnnotation(): Annotation {
    this.at += 2;
    while (this.next === '.') this.at += 2;
    const name = this.tokens[this.at - 1] ?? '';
    return { name, values: annotationValues(this.next === '(' ? this.takeBracketed() : []) };
  }

  /** Takes the words of a declaration up to one of these marks. */
  takeHead(marks: string): { words: string[]; annotations: Annotation[] } {
    const words: string[] = [];
    const annotations: Annotation[] = [];
    for (let token = this.next; token !== undefined && !marks.includes(token); token = this.next) {
      if (token === '@' && this.tokens[this.at + 1] !== 'interface') annotations.push(this.takeAnnotation());
      else {
        words.push(token);
        this.at += 1;
      }
    }
    return { words, annotations };
  }

  private skipStatement(): void {
    while (this.next !== undefined && this.next !== ';' && this.next !== '}') {
      if (Object.hasOwn(CLOSERS, this.next)) this.takeBracketed();
      else this.at += 1;
    }
  }

  private readType(words: readonly string[], annotations: Annotation[], outer: string): void {
    const keyword = words.findIndex((word) => TYPE_WORDS.includes(word));
    const name = `${outer}${words[keyword + 1]}`;
    const parent = /\bextends ([\w$]+)[^>]*$/.exec(words.join(' ').replace(/<.*?>/g, ''))?.[1];
    const fields = this.next === '(' ? parametersIn(this.takeBracketed()) : [];
    const type = { name, annotations, parent, fields, methods: [] };
    this.types.push(type);
    this.takeHead('{');
    this.at += 1;
    if (words[keyword] === 'enum') this.skipStatement();
    this.readMembers(type);
    this.at += 1;
  }

  private readMethod(words: readonly string[], annotations: Annotation[], owner?: TypeDeclaration): void {
    const list = this.takeBracketed();
    this.takeHead('{;}');
    const body = this.next === '{' ? this.takeBracketed() : [];
    const own = variableOf(words, annotations);
    const rest = {
      parameters: parametersIn(list),
      isPrivate: words.includes('private'),
      code: [...list, ...body].join(' '),
    };
    // A constructor has no type.
    if (own.type) owner?.methods.push({ ...own, ...rest });
  }

  private readFields(words: readonly string[], annotations: Annotation[], owner?: TypeDeclaration): void {
    const [first = [], ...others] = splitList(words);
    const field = variableOf(first, annotations);
    const fields = [field, ...others.map(([name = '']) => ({ ...field, name }))];
    if (field.type && !words.includes('static')) owner?.fields.push(...fields);
    this.skipStatement();
  }

  readMembers(owner?: TypeDeclaration): void {
    while (this.next !== undefined && (this.next !== '}' || !owner)) {
      const { words, annotations } = this.takeHead('({;=}');
      const keyword = words.findIndex((word, at) => TYPE_WORDS.includes(word) && isName(words[at + 1]));
      if (keyword >= 0) this.readType(words, annotations, owner ? `${owner.name}.` : '');
      else if (this.next === '(') this.readMethod(words, annotations, owner);
      else if (this.next === '{') this.takeBracketed();
      else if (words.length > 0) this.readFields(words, annotations, owner);
      else if (this.next !== '}' || !owner) this.at += 1;
    }
  }
}

function variableOf(words: readonly string[], annotations: readonly Annotation[]): Variable {
  const own = words.filter((word) => !MODIFIERS.has(word));
  const at = own.findLastIndex(isName);
  return { name: own[at] ?? '', type: own.filter((_, index) => index !== at).join(''), annotations };
}

function parametersIn(tokens: readonly string[]): Variable[] {
  return splitList(tokens).map((part) => {
    const { words, annotations } = new DeclarationReader(part).takeHead(';');
    return variableOf(words, annotations);
  });
}

/** Each type of a source, an outer one before those inside it. */
export function declarationsIn(source: string): TypeDeclaration[] {
  const reader = new DeclarationReader((source.match(TOKEN) ?? []).filter((token) => !/^\/[/*]/.test(token)));
  reader.readMembers();
  return reader.types;
}

export function annotationOf(
  { annotations }: Pick<Variable, 'annotations'>,
  ...names: string[]
): Annotation | undefined {
  return annotations.find(({ name }) => names.includes(name));
}
