// Paths, and the streams that open files.
import { basename, dirname, isAbsolute, resolve } from 'node:path';
import { decide } from '../../terms/path.js';
import { unmodelled } from '../../terms/stop.js';
import type { Int } from '../../terms/term.js';
import { LINE_FEED } from '../../values/cells.js';
import {
  enumOf,
  fail,
  type Instance,
  isTrue,
  type JArray,
  JString,
  jvm,
  type Models,
  nonNull,
  ordinalOf,
  Plain,
  type Value,
} from '../objects.js';
import { concat, fixedText, lengthOf, type Piece, type Text } from '../text.js';
import { type Charset, charsetOf, decode, encode } from './charsets.js';
import { itemsOf, JList } from './containers.js';
import { linesIn, Source } from './input.js';
import { Output, writerOver } from './output.js';
import { show } from './show.js';
import { Stream } from './streams.js';
import { bytesOf, slice, textIn } from './strings.js';

/** A Path or a File. */
type Named = Plain<string>;

const OPEN_OPTIONS = ['READ', 'WRITE', 'APPEND', 'TRUNCATE_EXISTING', 'CREATE', 'CREATE_NEW'];
const STANDARD_OUTPUT = new Plain('FileDescriptor', 'out');
const MISSING = { io: 'FileNotFoundException', nio: 'NoSuchFileException' };

const nameOf = (file: Named | JString): string =>
  file instanceof JString ? fixedText(file.text, 'Path') : nonNull(file).content;
const pathOf = (file: Named | JString): string => jvm().world.pathOf(nameOf(file));
const named = (type: string, ...parts: string[]): Named =>
  new Plain(
    type,
    parts
      .filter(Boolean)
      .join('/')
      .replace(/\/+/g, '/')
      .replace(/(?<=.)\/$/, ''),
  );
const isFolder = (file: Named): boolean =>
  jvm().world.surroundings.folders.includes(resolve(jvm().world.surroundings.work, nameOf(file)));
const exists = (file: Named): boolean => isFolder(file) || jvm().world.files.has(pathOf(file));

function contentOf(file: Named | JString, missing = MISSING.nio): Piece[] {
  const { world } = jvm();
  if (world.writing.has(pathOf(file))) unmodelled('a file that is open for writing');
  return [...(world.files.get(pathOf(file)) ?? fail(missing))];
}

function openInput(file: Named | JString, type: string, missing = MISSING.nio): Source {
  const { reading } = jvm().world;
  const content = contentOf(file, missing);
  const path = pathOf(file);
  reading.add(path);
  return new Source(type, content, () => reading.delete(path));
}

function openOutput(file: Named | JString, appends = false, type = 'OutputStream'): Output {
  const { files, writing, reading } = jvm().world;
  const path = pathOf(file);
  if (writing.has(path) || reading.has(path)) unmodelled('a file that is open twice');
  const content = (appends && files.get(path)) || [];
  files.set(path, content);
  writing.add(path);
  return new Output(type, content, { onClose: () => writing.delete(path) });
}

function openWith(file: Named, { items }: JArray<Instance>): Output {
  const options = items.map((option) => OPEN_OPTIONS[ordinalOf(option)]);
  const has = (option: string): boolean => options.includes(option);
  if (options.length > 0 && !exists(file) && !has('CREATE') && !has('CREATE_NEW')) fail(MISSING.nio);
  if (has('CREATE_NEW') && exists(file)) fail('FileAlreadyExistsException');
  const keepsContent = options.length > 0 && exists(file) && !has('TRUNCATE_EXISTING');
  if (has('READ') || (has('APPEND') ? has('TRUNCATE_EXISTING') : keepsContent && contentOf(file).length > 0))
    unmodelled('StandardOpenOption');
  return openOutput(file, has('APPEND'));
}

function writeAll(file: Named, bytes: Text, options: JArray<Instance>): Named {
  openWith(file, options).put(bytes).close();
  return file;
}

function writeLines(file: Named, lines: Value, charset: Charset | undefined, options: JArray<Instance>): Named {
  return writeAll(
    file,
    encode(concat(...[...itemsOf(lines)].flatMap((line) => [show(line), [LINE_FEED]])), charset),
    options,
  );
}

function copy(from: Named, to: Named, { items }: JArray, isMove: boolean): Named {
  const content = contentOf(from);
  if (pathOf(from) === pathOf(to)) unmodelled('Files.copy');
  if (exists(to) && items.length === 0) fail('FileAlreadyExistsException');
  openOutput(to).put(content).close();
  if (isMove) jvm().world.files.delete(pathOf(from));
  return to;
}

function remove(file: Named): boolean {
  const { files, writing } = jvm().world;
  return writing.has(pathOf(file)) ? unmodelled('a file that is open for writing') : files.delete(pathOf(file));
}

const readerOf = (file: Named, charset: Charset | undefined, type: string, missing?: string): Source =>
  openInput(file, 'InputStream', missing).wrapped(type, charsetOf(charset));
const pathFrom = (first: JString, { items }: JArray<JString>): Named =>
  named('Path', ...[nonNull(first), ...items].map(nameOf));
const parentOf = ({ type, content }: Named): Value =>
  content.includes('/') ? new Plain(type, dirname(content)) : null;

export const FILES: Models = {
  StandardOpenOption: enumOf('StandardOpenOption', OPEN_OPTIONS).models,
  StandardCopyOption: enumOf('StandardCopyOption', ['REPLACE_EXISTING']).models,
  FileDescriptor: { out: () => STANDARD_OUTPUT },
  Paths: { 'get(String,String[])': pathFrom },
  Path: {
    'of(String,String[])': pathFrom,
    'resolve(String) | resolve(Path)': (own: Named, other: Named) =>
      named('Path', isAbsolute(nameOf(other)) ? '' : own.content, nameOf(other)),
    'resolveSibling(String)': (own: Named, other: JString) =>
      named('Path', isAbsolute(nameOf(other)) ? '' : own.content.replace(/[^/]*$/, ''), nameOf(other)),
    'getFileName()': (own: Named) => named('Path', basename(own.content)),
    'getParent()': parentOf,
    'toAbsolutePath()': (own: Named) =>
      named('Path', isAbsolute(own.content) ? '' : jvm().world.surroundings.work, own.content),
    'toFile()': (own: Named) => named('File', own.content),
    'toString()': (own: Named) => own.content,
  },
  File: {
    '<init>(String) | <init>(String,String) | <init>(File,String)': (...parts: Named[]) =>
      named('File', ...parts.map(nameOf)),
    'toPath()': (own: Named) => named('Path', own.content),
    'getPath() | toString()': (own: Named) => own.content,
    'getParentFile()': parentOf,
    'exists()': exists,
    'isFile()': (own: Named) => !isFolder(own) && exists(own),
    'length()': (own: Named) => (exists(own) ? lengthOf(contentOf(own)) : 0),
    'mkdirs()': (own: Named) => !isFolder(own) && unmodelled('File.mkdirs()'),
    'delete()': remove,
  },
  Files: {
    'exists(Path,LinkOption[]) | isReadable(Path)': exists,
    'notExists(Path,LinkOption[])': (file: Named) => !exists(file),
    'isRegularFile(Path,LinkOption[])': (file: Named) => !isFolder(file) && exists(file),
    'createDirectories(Path,/java/nio/file/attribute/FileAttribute[])': (file: Named) =>
      isFolder(file) ? file : unmodelled('Files.createDirectories'),
    'size(Path)': (file: Named) => lengthOf(contentOf(file)),
    'deleteIfExists(Path)': remove,
    'copy(Path,Path,CopyOption[])': (from: Named, to: Named, options: JArray) => copy(from, to, options, false),
    'move(Path,Path,CopyOption[])': (from: Named, to: Named, options: JArray) => copy(from, to, options, true),
    'readAllBytes(Path)': (file: Named) => bytesOf(contentOf(file)),
    'readString(Path) | readString(Path,Charset)': (file: Named, charset?: Charset) => decode(contentOf(file), charset),
    'readAllLines(Path) | readAllLines(Path,Charset)': (file: Named, charset?: Charset) =>
      new JList('ArrayList', [...linesIn(decode(contentOf(file), charset))]),
    'lines(Path) | lines(Path,Charset)': (file: Named, charset?: Charset) =>
      new Stream('Stream', readerOf(file, charset, 'Reader').lines()),
    'newInputStream(Path,OpenOption[])': (file: Named) => openInput(file, 'InputStream'),
    'newBufferedReader(Path) | newBufferedReader(Path,Charset)': (file: Named, charset?: Charset) =>
      readerOf(file, charset, 'BufferedReader'),
    'newOutputStream(Path,OpenOption[])': openWith,
    'newBufferedWriter(Path,OpenOption[])': (file: Named, options: JArray<Instance>) =>
      writerOver(openWith(file, options), undefined, 'BufferedWriter'),
    'newBufferedWriter(Path,Charset,OpenOption[])': (file: Named, charset: Charset, options: JArray<Instance>) =>
      writerOver(openWith(file, options), charset, 'BufferedWriter'),
    'write(Path,byte[],OpenOption[])': (file: Named, bytes: JArray<Int>, options: JArray<Instance>) =>
      writeAll(file, slice(bytes), options),
    'write(Path,Iterable,OpenOption[])': (file: Named, lines: Value, options: JArray<Instance>) =>
      writeLines(file, lines, undefined, options),
    'write(Path,Iterable,Charset,OpenOption[])': writeLines,
    'writeString(Path,CharSequence,OpenOption[])': (file: Named, text: Value, options: JArray<Instance>) =>
      writeAll(file, encode(textIn(text)), options),
    'writeString(Path,CharSequence,Charset,OpenOption[])': (
      file: Named,
      text: Value,
      charset: Charset,
      options: JArray<Instance>,
    ) => writeAll(file, encode(textIn(text), charset), options),
  },
  FileInputStream: { '<init>(String) | <init>(File)': (file: Named) => openInput(file, 'FileInputStream', MISSING.io) },
  FileReader: {
    '<init>(String) | <init>(File) | <init>(String,Charset) | <init>(File,Charset)': (file: Named, charset?: Charset) =>
      readerOf(file, charset, 'FileReader', MISSING.io),
  },
  Scanner: {
    '<init>(File) | <init>(File,String) | <init>(File,Charset)': (file: Named, charset?: Charset) =>
      readerOf(file, charset, 'Reader', MISSING.io).wrapped('Scanner', charsetOf(undefined)),
  },
  FileOutputStream: {
    '<init>(String) | <init>(File) | <init>(String,boolean) | <init>(File,boolean)': (file: Named, appends: Int = 0n) =>
      openOutput(file, decide(isTrue(appends)), 'FileOutputStream'),
    '<init>(FileDescriptor)': () => new Output('FileOutputStream', jvm().world.stdout),
  },
  FileWriter: {
    '<init>(String) | <init>(File) | <init>(String,boolean) | <init>(File,boolean)': (file: Named, appends: Int = 0n) =>
      writerOver(openOutput(file, decide(isTrue(appends))), undefined, 'FileWriter'),
    '<init>(String,Charset) | <init>(File,Charset) | <init>(String,Charset,boolean) | <init>(File,Charset,boolean)': (
      file: Named,
      charset: Charset,
      appends: Int = 0n,
    ) => writerOver(openOutput(file, decide(isTrue(appends))), charset, 'FileWriter'),
  },
  PrintWriter: {
    '<init>(String) | <init>(File) | <init>(String,String) | <init>(File,String) | <init>(String,Charset) | <init>(File,Charset)':
      (file: Named, charset?: Charset) => writerOver(openOutput(file), charsetOf(charset), 'PrintWriter'),
  },
  PrintStream: {
    '<init>(String) | <init>(File) | <init>(String,String) | <init>(File,String) | <init>(String,Charset) | <init>(File,Charset)':
      (file: Named, charset?: Charset) => new Output('PrintStream', openOutput(file), { charset: charsetOf(charset) }),
  },
};
