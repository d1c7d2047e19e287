package lockstep.calls;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** An item as one of Java's numbers. Types are the boxed ones. */
final class Quantities {
  /** How many decimal digits always come back from a double, and from a float. */
  private static final int DOUBLE_DIGITS = 15;
  private static final int FLOAT_DIGITS = 6;

  private Quantities() {}

  private static int bitsOf(Class<?> type) {
    if (type == Byte.class) return 8;
    if (type == Short.class) return 16;
    if (type == Integer.class) return 32;
    return type == Long.class ? 64 : 0;
  }

  private static boolean floats(Class<?> type) {
    return type == Double.class || type == Float.class;
  }

  static boolean serves(Class<?> type) {
    return bitsOf(type) > 0 || floats(type) || type == BigDecimal.class || type == BigInteger.class;
  }

  /** Whether the type has the item's kind of number, whatever its bounds. */
  static boolean suits(Item item, Class<?> type) {
    if (item.isTable()) return false;
    if (item.kind.equals("float")) {
      return type == BigDecimal.class || type == Double.class || (type == Float.class && item.size == 4);
    }
    return item.max != null && (item.scale() <= 0 || type == BigDecimal.class || floats(type));
  }

  /** The greatest of the item's numbers up to which the type holds them all. Null if it has no bound. */
  private static BigDecimal greatest(Item item, Class<?> type) {
    if (bitsOf(type) > 0) return new BigDecimal(BigInteger.ONE.shiftLeft(bitsOf(type) - 1).subtract(BigInteger.ONE));
    if (!floats(type) || item.kind.equals("float")) return null;
    BigInteger beyond = BigInteger.TEN.pow(type == Double.class ? DOUBLE_DIGITS : FLOAT_DIGITS);
    return new BigDecimal(beyond.subtract(BigInteger.ONE), item.scale());
  }

  private static BigDecimal least(Item item, Class<?> type) {
    BigDecimal most = greatest(item, type).negate();
    return floats(type) ? most : most.subtract(BigDecimal.ONE);
  }

  private static boolean holds(Item item, Class<?> type, BigDecimal number) {
    BigDecimal most = greatest(item, type);
    return most == null || (number.compareTo(most) <= 0 && number.compareTo(least(item, type)) >= 0);
  }

  static boolean holdsAll(Item item, Class<?> type) {
    return item.max == null || (holds(item, type, item.min) && holds(item, type, item.max));
  }

  /** The widest entry of `fields` under which it is always a number that the type holds. */
  static String rule(Item item, Class<?> type) {
    if (item.max == null) return "values: [...]";
    BigDecimal min = holds(item, type, item.min) ? item.min : least(item, type);
    BigDecimal max = holds(item, type, item.max) ? item.max : greatest(item, type);
    return "min: " + min.toPlainString() + ", max: " + max.toPlainString();
  }

  /** Null if the bytes are no number that the type holds. */
  static Object read(Item item, Class<?> type, byte[] bytes) {
    BigDecimal number = Numbers.read(item, bytes);
    if (number == null || !holds(item, type, number)) return null;
    if (type == BigDecimal.class) return number;
    if (type == BigInteger.class) return number.toBigInteger();
    if (type == Double.class) return number.doubleValue();
    if (type == Float.class) return number.floatValue();
    if (type == Long.class) return number.longValue();
    if (type == Integer.class) return number.intValue();
    if (type == Short.class) return number.shortValue();
    return number.byteValue();
  }

  /** A double is the decimal that it is nearest to of all doubles: 0.3 is 0.30, and 0.1 + 0.2 is not. */
  private static BigDecimal decimalOf(Item item, Number value) {
    BigDecimal printed = Texts.number(value.toString());
    if (printed == null || !floats(value.getClass())) return printed;
    if (item.kind.equals("float")) return new BigDecimal(value.doubleValue());
    if (item.isText()) return printed.stripTrailingZeros();
    // Some JDKs print more digits than a double needs.
    BigDecimal near = printed.setScale(item.scale(), RoundingMode.HALF_EVEN);
    double back = value instanceof Float ? near.floatValue() : near.doubleValue();
    return back == value.doubleValue() ? near : printed;
  }

  /** Only a compare rule's tolerance lets digits be dropped that the item has no room for. */
  private static BigDecimal tolerated(Item item, BigDecimal number) {
    if (!item.facts.has("tolerance") || item.kind.equals("float")) return number;
    BigDecimal near = number.setScale(item.scale(), RoundingMode.HALF_EVEN);
    return near.subtract(number).abs().compareTo(new BigDecimal(item.facts.text("tolerance"))) <= 0 ? near : number;
  }

  /** Null if the item cannot hold it exactly. */
  static byte[] write(Item item, Number value) {
    BigDecimal number = decimalOf(item, value);
    if (number == null) return null;
    if (item.isText() && item.max == null) return Texts.write(item, number.toPlainString());
    return Numbers.write(item, tolerated(item, number));
  }
}
