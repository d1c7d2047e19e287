// A changelog of Liquibase gives the order of its SQL files.

import { parseDocument } from 'yaml';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { isForPostgres } from '../../runners/database/port-schema/split-script.js';

/** A file or a folder that a changelog names. */
export interface Included {
  readonly path: string;
  readonly isRelative: boolean;
}

/** An element or a key, with its attributes. */
interface Entry {
  readonly name: string;
  readonly attributes: Readonly<Record<string, unknown>>;
}

const INCLUDES = ['include', 'includeAll', 'sqlFile'];
const CHANGES_NOTHING = ['databaseChangeLog', 'changeSet', 'comment', 'property', 'preConditions', 'tagDatabase'];

function applies({ dbms }: Entry['attributes']): boolean {
  return isForPostgres(typeof dbms === 'string' ? dbms : undefined);
}

function attributesIn(tag: string): Entry['attributes'] {
  return Object.fromEntries([...tag.matchAll(/(\w+)\s*=\s*(["'])(.*?)\2/gs)].map(([, name, , value]) => [name, value]));
}

function xmlEntries(text: string): Entry[] {
  const plain = text
    .replace(/<!--.*?-->|<(rollback|preConditions)\b[^>]*(?:\/>|>.*?<\/\1>)/gs, '')
    .replace(/<changeSet\b([^>]*)>.*?<\/changeSet>/gs, (whole, tag: string) =>
      applies(attributesIn(tag)) ? whole : '',
    );
  return [...plain.matchAll(/<([\w:]+)([^>]*)>/g)].map(([, name = '', tag = '']) => ({
    name,
    attributes: attributesIn(tag),
  }));
}

function yamlEntries(list: unknown): Entry[] {
  const pairs = (Array.isArray(list) ? list : [list]).flatMap((item) => Object.entries<unknown>(item ?? {}));
  return pairs.flatMap(([name, value]): Entry[] => {
    const attributes = Object.fromEntries(Object.entries<unknown>(Object(value)));
    if (name === 'databaseChangeLog') return yamlEntries(value);
    if (name === 'changeSet') return applies(attributes) ? yamlEntries(attributes.changes) : [];
    return [{ name, attributes }];
  });
}

export function isChangelog(name: string, text: string): boolean {
  return /\.(xml|ya?ml|json)$/i.test(name) && text.includes('databaseChangeLog');
}

/** What a changelog includes, in order. Undefined if it has changes that are no SQL file, which only Liquibase can make. */
export function readChangelog(name: string, text: string): Included[] | undefined {
  const document = /\.xml$/i.test(name) ? undefined : parseDocument(text);
  if (document?.errors.length) throw new UserError(reason('changelog-unreadable', { changelog: name }));
  const entries = document ? yamlEntries(document.toJS()) : xmlEntries(text);
  const changes = entries.filter((entry) => !CHANGES_NOTHING.includes(entry.name) && applies(entry.attributes));
  if (changes.some((entry) => !INCLUDES.includes(entry.name))) return undefined;
  return changes.map(({ attributes: { file, path, relativeToChangelogFile } }) => ({
    path: String(file ?? path).replace(/^classpath\*?:/, ''),
    isRelative: String(relativeToChangelogFile) === 'true',
  }));
}
