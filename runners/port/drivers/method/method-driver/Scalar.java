package lockstep.calls;

import java.lang.reflect.Type;
import java.util.Arrays;

/** An item as one Java value: a text, a number, a date, a constant, or its bytes. */
final class Scalar {
  private final Item item;
  private final Type declared;
  private final Class<?> type;
  private final Dates dates;
  private final Constants constants;

  Scalar(Item item, Type declared, Names names) {
    this.item = item;
    this.declared = declared;
    type = Types.boxed(declared);
    // A number is not edited here, so it would differ from the item on every call.
    if (item.isGathered || (item.kind.equals("edited") && Quantities.serves(type))) throw unsuitable();
    dates = Dates.serves(type) ? new Dates(item, type) : null;
    constants = Constants.serves(type) ? new Constants(item, type, names) : null;
  }

  private static boolean isText(Class<?> type) {
    return type == String.class || type == CharSequence.class || isChangeable(type) && type != byte[].class;
  }

  /** Whether a method can change such a value in place. */
  static boolean isChangeable(Class<?> type) {
    return type == byte[].class || type == char[].class || type == StringBuilder.class || type == StringBuffer.class;
  }

  static boolean serves(Type declared) {
    Class<?> type = Types.boxed(declared);
    boolean isPlain = isText(type) || type == byte[].class || type == Character.class;
    return isPlain || Quantities.serves(type) || Dates.serves(type) || Constants.serves(type);
  }

  private Note unsuitable() {
    return new Note("method-type-unsuitable", item, declared);
  }

  /** Null stands for a value that the COBOL never looks at, where the type cannot hold it. */
  private boolean mayBeNull() {
    return item.isOnlySet() && !Types.raw(declared).isPrimitive();
  }

  /** Throws unless the item can be passed as this type. */
  void checkArgument() {
    if (type == Character.class && !(item.isText() && item.extent() == 1)) throw unsuitable();
    if (!Quantities.serves(type)) return;
    if (!Quantities.suits(item, type)) throw unsuitable();
    if (Quantities.holdsAll(item, type) || mayBeNull()) return;
    throw new Note("method-type-too-narrow", item, declared).withRule(item, Quantities.rule(item, type));
  }

  private Object textOf(byte[] bytes, boolean trims) {
    String whole = Texts.read(item, bytes);
    if (type == Character.class) return whole.charAt(0);
    if (type == char[].class) return whole.toCharArray();
    String text = trims ? Texts.trimmed(whole) : whole;
    if (type == StringBuilder.class) return new StringBuilder(text);
    return type == StringBuffer.class ? new StringBuffer(text) : text;
  }

  private Object valueOf(byte[] bytes, boolean trims) {
    if (type == byte[].class) return bytes;
    if (dates != null) return dates.read(bytes);
    if (constants != null) return constants.read(bytes);
    return Quantities.serves(type) ? Quantities.read(item, type, bytes) : textOf(bytes, trims);
  }

  private boolean isBlank(byte[] bytes) {
    if (new String(bytes, item.charset()).replace(" ", "").isEmpty()) return true;
    return dates != null && Texts.read(item, bytes).replaceAll("[-0/.: ]", "").isEmpty();
  }

  private String rule() {
    if (dates != null) return dates.rule();
    return constants != null ? constants.rule() : Quantities.rule(item, type);
  }

  Object read(byte[] bytes, boolean trims) {
    if (item.facts.has("nullable") && !Types.raw(declared).isPrimitive() && isBlank(bytes)) return null;
    Object value = valueOf(bytes, trims);
    if (value != null || mayBeNull()) return value;
    if (item.isGroup()) throw new Note("argument-group-not-held", item, declared);
    throw new Note("argument-not-held", item, declared).withRule(item, rule());
  }

  /** Null if the item cannot hold it. */
  byte[] write(Object value) {
    if (value instanceof byte[]) return ((byte[]) value).length == item.extent() ? ((byte[]) value).clone() : null;
    if (dates != null) return dates.write(value);
    if (constants != null) return constants.write(value);
    if (value instanceof Number) return Quantities.write(item, (Number) value);
    return Texts.write(item, value instanceof char[] ? new String((char[]) value) : value.toString());
  }

  /** What stands for a value that the item cannot hold. A text ends in SUB, since a program may well set it to '?'. */
  static byte[] mark(Item item) {
    byte[] bytes = new byte[item.extent()];
    Arrays.fill(bytes, (byte) '?');
    if (item.isText()) bytes[bytes.length - 1] = 0x1a;
    return bytes;
  }
}
