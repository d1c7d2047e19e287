// Which class is a kind of which. For a type of the JDK that is not named here, that is not known.
import { unmodelled } from '../terms/stop.js';
import { type ClassFile, type Declared, FLAGS, isPrimitive } from './class-file.js';
import type { ClassPath } from './class-path.js';

/** Each type, and those that are directly a kind of it. */
const KINDS: Readonly<Record<string, string>> = {
  Throwable: 'Exception Error',
  Error: 'AssertionError LinkageError VirtualMachineError',
  LinkageError: 'ExceptionInInitializerError',
  VirtualMachineError: 'OutOfMemoryError StackOverflowError',
  Exception: 'RuntimeException IOException ParseException InterruptedException CloneNotSupportedException',
  IOException:
    'FileNotFoundException EOFException UnsupportedEncodingException FileSystemException CharacterCodingException',
  FileSystemException: 'NoSuchFileException FileAlreadyExistsException AccessDeniedException',
  RuntimeException: `IllegalArgumentException IllegalStateException ArithmeticException NullPointerException ClassCastException
    IndexOutOfBoundsException UnsupportedOperationException NoSuchElementException ConcurrentModificationException
    UncheckedIOException DateTimeException NegativeArraySizeException ArrayStoreException BufferUnderflowException
    BufferOverflowException SecurityException`,
  IllegalArgumentException: 'NumberFormatException',
  IndexOutOfBoundsException: 'ArrayIndexOutOfBoundsException StringIndexOutOfBoundsException',
  DateTimeException: 'DateTimeParseException',
  Number: 'Byte Short Integer Long Float Double BigDecimal BigInteger AtomicInteger AtomicLong',
  CharSequence: 'String StringBuilder StringBuffer',
  Appendable: 'StringBuilder StringBuffer Writer PrintStream',
  Comparable: `String StringBuilder StringBuffer Boolean Character Byte Short Integer Long Float Double BigDecimal BigInteger
    Enum ChronoLocalDate LocalDateTime LocalTime YearMonth Year Path File Charset ByteBuffer Date`,
  Enum: 'RoundingMode Month DayOfWeek ChronoUnit ResolverStyle StandardOpenOption StandardCopyOption',
  OpenOption: 'StandardOpenOption',
  CopyOption: 'StandardCopyOption',
  ChronoLocalDate: 'LocalDate',
  Temporal: 'ChronoLocalDate LocalDateTime LocalTime YearMonth Year',
  TemporalAccessor: 'Temporal Month DayOfWeek',
  Iterable: 'Collection Path',
  Collection: 'List Set Queue',
  List: 'ArrayList LinkedList',
  Queue: 'Deque',
  Deque: 'ArrayDeque LinkedList',
  Set: 'HashSet SortedSet EnumSet',
  HashSet: 'LinkedHashSet',
  SortedSet: 'NavigableSet',
  NavigableSet: 'TreeSet',
  Map: 'HashMap SortedMap EnumMap',
  HashMap: 'LinkedHashMap',
  SortedMap: 'NavigableMap',
  NavigableMap: 'TreeMap',
  Function: 'UnaryOperator',
  BiFunction: 'BinaryOperator',
  BaseStream: 'Stream IntStream LongStream',
  AutoCloseable: 'Closeable BaseStream',
  Closeable: 'InputStream OutputStream Reader Writer Scanner',
  InputStream: 'FileInputStream BufferedInputStream ByteArrayInputStream DataInputStream',
  OutputStream: 'FileOutputStream BufferedOutputStream ByteArrayOutputStream DataOutputStream PrintStream',
  Reader: 'BufferedReader InputStreamReader StringReader',
  InputStreamReader: 'FileReader',
  Writer: 'BufferedWriter OutputStreamWriter PrintWriter StringWriter',
  OutputStreamWriter: 'FileWriter',
  Iterator: 'Scanner',
  Buffer: 'ByteBuffer',
  NumberFormat: 'DecimalFormat',
  DateFormat: 'SimpleDateFormat',
  Object:
    'Record Map$Entry Optional Comparator Predicate Supplier Consumer BiConsumer Runnable Locale DateTimeFormatter Pattern HexFormat',
};

const PARENTS = new Map<string, string[]>();
for (const [parent, kinds] of Object.entries(KINDS))
  for (const kind of kinds.split(/\s+/)) PARENTS.set(kind, [...(PARENTS.get(kind) ?? []), parent]);

/** The classes of the JDK that one of the port's may extend. */
const EXTENSIBLE = ['Object', 'Record', 'Enum', 'Throwable'];

export class Hierarchy {
  private readonly ancestors = new Map<string, readonly string[]>();
  private readonly found = new Map<string, Declared | undefined>();

  constructor(readonly classes: ClassPath) {}

  /** The type itself, then the classes that it extends, then its interfaces, and last Object. */
  ancestorsOf(type: string): readonly string[] {
    let all = this.ancestors.get(type);
    if (!all) {
      const file = this.classes.find(type);
      const parents = file ? [file.parent, ...file.interfaces] : (PARENTS.get(type) ?? []);
      const isExtensible = ({ parent }: ClassFile): boolean =>
        this.classes.find(parent) !== undefined ||
        EXTENSIBLE.includes(parent) ||
        this.ancestorsOf(parent).includes('Throwable');
      if (file && !isExtensible(file)) unmodelled(`extends ${file.parent}`);
      const others = parents.flatMap((parent) => this.ancestorsOf(parent)).filter((one) => one !== 'Object');
      all = [...new Set([type, ...others, 'Object'])];
      this.ancestors.set(type, all);
    }
    return all;
  }

  isKindOf(type: string, other: string): boolean {
    if (type.endsWith('[]') && other.endsWith('[]'))
      return (
        type === other || (!isPrimitive(type.slice(0, -2)) && this.isKindOf(type.slice(0, -2), other.slice(0, -2)))
      );
    if (this.ancestorsOf(type).includes(other)) return true;
    const isKnown =
      PARENTS.has(other) ||
      Object.hasOwn(KINDS, other) ||
      other.endsWith('[]') ||
      isPrimitive(other) ||
      this.classes.find(other);
    // The kinds of these are those of the models, which are not always those of the JDK.
    return isKnown && !/^(ArrayList|HashMap|HashSet|LinkedHash(Map|Set))$/.test(other)
      ? false
      : unmodelled(`instanceof ${other}`);
  }

  private filesOf(type: string): ClassFile[] {
    return this.ancestorsOf(type).flatMap((one) => this.classes.find(one) ?? []);
  }

  private remember(key: string, find: () => Declared | undefined): Declared | undefined {
    if (!this.found.has(key)) this.found.set(key, find());
    return this.found.get(key);
  }

  field(type: string, name: string): Declared | undefined {
    return this.remember(
      `${type} ${name}`,
      () => this.filesOf(type).flatMap(({ fields }) => fields.get(name) ?? [])[0],
    );
  }

  /** The method that the port's own classes give a type: that of a class, or else the default of its nearest interface. */
  method(type: string, key: string): Declared | undefined {
    return this.remember(`${type} ${key}`, () => {
      const all = this.filesOf(type)
        .flatMap(({ methods }) => methods.get(key) ?? [])
        .filter(({ flags }) => !(flags & FLAGS.abstract));
      const isNearest = (one: Declared): boolean =>
        all.every(({ owner }) => owner === one.owner || !this.ancestorsOf(owner).includes(one.owner));
      return all.find(({ file }) => !(file.flags & FLAGS.interface)) ?? all.find(isNearest);
    });
  }
}
