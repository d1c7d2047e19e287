import type { DataFile } from '../../contracts/program-model.js';
import { type MethodDeclaration, unquoted } from '../../java/java-declarations.js';
import { nameParts } from '../../records/mappings/pair-names.js';
import type { JavaClass } from './init-java.js';
import { namesFile } from './init-tables.js';
import type { Proposal, Setting } from './proposal.js';

type Form = Readonly<Record<string, Setting | undefined>>;

// These are held to a method's code, which has one space between tokens.
const CSV =
  /\b(?:CSV(?:Reader|Writer|Parser|Printer|Format)\w*|Csv(?:Mapper|Schema|Parser|Writer|ToBean|Bean|List|Map)\w*|StatefulBeanToCsv\w*|DelimitedLine\w+|delimited(?= \())\b/;
const JSON_ARRAY = /\bJson(?:File)?Item(?:Reader|Writer)\w*/;
const JSON_LIBRARY =
  /\b(?:ObjectMapper|JsonMapper|Gson|JSONObject|readValues?|readTree|writeValue\w*|toJson|fromJson)\b/;
const FLAT_FILE = /\bFlatFileItem(?:Reader|Writer)\w*/;
const DELIMITER =
  /\b(?:delimiter|(?:set|with)\w*(?:Delimiter|Separator)(?<!(?:Line|Record)Separator)) \( ("[^"]+"|'[^']+')/;
const HEADER =
  /\b(?:(?:linesToSkip|setLinesToSkip|withSkipLines) \( 1|with(?:FirstRecordAs)?Header|setHeader|headerCallback)\b/;
const COLUMNS = /\b(?:names|setNames) \( (?:new String \[ \] \{ )?((?:"[^"]+"(?: , )?)+)/;
const PATH_SETTING = /"#\{jobParameters\[\s*'?([\w.-]+)'?\s*\]\}"|"\$\{([\w.-]+)(?::[^}"]*)?\}"/g;

function csvForm(code: string): Form {
  const given = DELIMITER.exec(code)?.[1];
  const delimiter = given && unquoted(given);
  return {
    format: 'csv',
    delimiter: delimiter === ',' ? undefined : delimiter,
    header: HEADER.test(code) ? 'true' : undefined,
    port_fields: COLUMNS.exec(code)?.[1]?.split(' , ').map(unquoted),
  };
}

function formOf({ code }: MethodDeclaration): Form | undefined {
  if (CSV.test(code)) return csvForm(code);
  if (JSON_ARRAY.test(code)) return { format: 'json-array' };
  if (FLAT_FILE.test(code)) return { framing: 'lines' };
  if (!JSON_LIBRARY.test(code)) return undefined;
  return {
    format: /\b(?:readLine|readAllLines|lines|newLine|println|readValues)\b|\\n/.test(code) ? 'json' : 'json-array',
  };
}

function isFor({ name, code }: MethodDeclaration, dd: string): boolean {
  const subject = nameParts(name).filter((word) => !/^(?:item|file|read|reader|write|writer|load|save)$/.test(word));
  return namesFile(`${subject.join('_')} ${code.replaceAll('.', ' ')}`, dd);
}

/** The argument that gives Spring Batch's reader or writer its path. */
function pathArgument({ code }: MethodDeclaration, dd: string): string[] {
  const [only, other] = code.matchAll(PATH_SETTING);
  if (!only || other) return [];
  return [`${only[1] ?? `--${only[2]}`}={file:${dd}}`];
}

const methodsOf = (classes: readonly JavaClass[]): MethodDeclaration[] =>
  classes.flatMap(({ types }) => types).flatMap((type) => type.methods);

export function usesFormats(classes: readonly JavaClass[]): boolean {
  return methodsOf(classes).some(formOf);
}

/**
 * The form of each file, by the libraries that the port's methods use. It is sure only if one such method names the file,
 * and no other.
 */
export function proposeFormats(
  files: readonly DataFile[],
  classes: readonly JavaClass[],
): { proposals: Proposal[]; args: string[] } {
  const uses = methodsOf(classes).flatMap((method) => {
    const form = formOf(method);
    return form ? [{ method, form, files: files.filter(({ dd }) => isFor(method, dd)) }] : [];
  });
  const proposals: Proposal[] = [];
  const args: string[] = [];
  for (const file of files.filter(({ print, organization }) => !print && organization !== 'relative')) {
    const own = uses.filter((use) => use.files.includes(file));
    const use = own[0] ?? uses.find((one) => one.files.length === 0);
    if (!use) continue;
    const isSure = own.length > 0 && own.every((one) => one.files.length === 1 && one.form.format === use.form.format);
    const doubt = isSure ? undefined : `${use.method.name} may read or write it so`;
    proposals.push({ key: ['files', file.dd], value: use.form, doubt });
    if (isSure) args.push(...pathArgument(use.method, file.dd));
  }
  return { proposals, args };
}
