import { z } from 'zod';
import { type Amendment, amendmentSchema, type Edit } from './amendment.js';

/**
 * What a fingerprint covers. The user keeps nothing else of a finding, so the fingerprint holds all of it, and means the
 * same in any run folder.
 */
export type Scope =
  | { readonly kind: 'amendment'; readonly amendment: Amendment }
  /** The ids of ways of differing, each of which can be told from a difference alone. */
  | { readonly kind: 'traits'; readonly ids: readonly string[] }
  /** It only names a finding that Lockstep could not describe. */
  | { readonly kind: 'nothing'; readonly id: string }
  /** It was made from a symptom alone, as releases before scopes made them. */
  | { readonly kind: 'outdated'; readonly id: string };

const words = z.array(z.string());
const packedSchema = z.tuple([words, words], words);

function editWords(edit: Edit): string[] {
  if (edit.kind === 'mutant') return [edit.kind];
  if (edit.kind === 'rounding') return [edit.kind, edit.item, edit.mode];
  return [edit.kind, edit.item, edit.rule, edit.value];
}

function editOf([kind, item, rule, value]: readonly string[]): object {
  if (kind === 'mutant') return { kind };
  return kind === 'rounding' ? { kind, item, mode: rule } : { kind, item, rule, value };
}

function pack({ sites, edit, when }: Amendment): string {
  const guards = when.map(({ item, relation, value }) => [item, relation, value]);
  return Buffer.from(JSON.stringify([sites, editWords(edit), ...guards])).toString('base64url');
}

function unpack(text: string): Amendment | undefined {
  try {
    const [sites, edit, ...guards] = packedSchema.parse(JSON.parse(Buffer.from(text, 'base64url').toString()));
    const when = guards.map(([item, relation, value]) => ({ item, relation, value }));
    return amendmentSchema.parse({ sites, edit: editOf(edit), when });
  } catch {
    return undefined;
  }
}

export function fingerprintOf(scope: Scope): string {
  switch (scope.kind) {
    case 'amendment':
      return `f-c-${pack(scope.amendment)}`;
    case 'traits':
      return `f-d-${scope.ids.toSorted().join('-')}`;
    case 'nothing':
      return `f-n-${scope.id}`;
    case 'outdated':
      return `f-${scope.id}`;
  }
}

/** Undefined for text that is no fingerprint, such as one that was cut off. */
export function scopeOfFingerprint(text: string): Scope | undefined {
  if (/^f-[0-9a-f]{10}$/.test(text)) return { kind: 'outdated', id: text.slice(2) };
  if (/^f-n-[0-9a-f]{10}$/.test(text)) return { kind: 'nothing', id: text.slice(4) };
  if (/^f-d(-[0-9a-f]{10})+$/.test(text)) return { kind: 'traits', ids: text.slice(4).split('-') };
  const amendment = /^f-c-[\w-]+$/.test(text) ? unpack(text.slice(4)) : undefined;
  return amendment && { kind: 'amendment', amendment };
}
