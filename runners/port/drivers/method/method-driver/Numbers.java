package lockstep.calls;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/** The bytes of a numeric item, and the number that they stand for. */
final class Numbers {
  private static final String OVERPUNCHED = "{ABCDEFGHI}JKLMNOPQR";

  private Numbers() {}

  private static int signPlace(Item item) {
    return item.facts.has("leading") ? 0 : item.size - 1;
  }

  private static BigDecimal fromDigits(StringBuilder digits, boolean negative, int scale) {
    for (int at = 0; at < digits.length(); at++) if (digits.charAt(at) < '0' || digits.charAt(at) > '9') return null;
    BigInteger magnitude = new BigInteger(digits.toString());
    return new BigDecimal(negative ? magnitude.negate() : magnitude, scale);
  }

  private static BigDecimal readPacked(Item item, byte[] bytes) {
    StringBuilder digits = new StringBuilder();
    for (byte one : bytes) {
      digits.append(Character.forDigit(one >> 4 & 15, 16)).append(Character.forDigit(one & 15, 16));
    }
    if (item.facts.has("signless")) return fromDigits(digits, false, item.scale());
    char sign = digits.charAt(digits.length() - 1);
    digits.setLength(digits.length() - 1);
    return sign < 'a' ? null : fromDigits(digits, sign == 'd' || sign == 'b', item.scale());
  }

  private static BigDecimal readZoned(Item item, byte[] bytes) {
    StringBuilder digits = new StringBuilder();
    for (byte one : bytes) digits.append((char) (one & 0xff));
    char sign = digits.charAt(signPlace(item));
    if (item.facts.has("separate")) {
      digits.deleteCharAt(signPlace(item));
      return sign == '+' || sign == '-' ? fromDigits(digits, sign == '-', item.scale()) : null;
    }
    int place = item.facts.has("signed") ? OVERPUNCHED.indexOf(sign) : -1;
    if (place >= 0) digits.setCharAt(signPlace(item), (char) ('0' + place % 10));
    return fromDigits(digits, place >= 10, item.scale());
  }

  /** Null if the bytes are no number. */
  static BigDecimal read(Item item, byte[] bytes) {
    if (item.kind.equals("float")) {
      ByteBuffer buffer = ByteBuffer.wrap(bytes);
      double number = item.size == 4 ? buffer.getFloat() : buffer.getDouble();
      return Double.isFinite(number) ? new BigDecimal(number) : null;
    }
    if (item.kind.equals("binary")) {
      return new BigDecimal(item.facts.has("signed") ? new BigInteger(bytes) : new BigInteger(1, bytes), item.scale());
    }
    return item.kind.equals("packed") ? readPacked(item, bytes) : readZoned(item, bytes);
  }

  private static byte[] writePacked(Item item, StringBuilder digits, boolean negative) {
    char positive = item.facts.has("signed") ? 'C' : 'F';
    if (!item.facts.has("signless")) digits.append(negative ? 'D' : positive);
    while (digits.length() < 2 * item.size) digits.insert(0, '0');
    byte[] bytes = new byte[item.size];
    for (int at = 0; at < item.size; at++) {
      bytes[at] = (byte) Integer.parseInt(digits.substring(2 * at, 2 * at + 2), 16);
    }
    return bytes;
  }

  private static byte[] writeZoned(Item item, StringBuilder digits, boolean negative) {
    boolean separate = item.facts.has("separate");
    while (digits.length() < item.size - (separate ? 1 : 0)) digits.insert(0, '0');
    int place = signPlace(item);
    if (separate) digits.insert(place, negative ? '-' : '+');
    else if (item.facts.has("signed")) {
      digits.setCharAt(place, OVERPUNCHED.charAt(digits.charAt(place) - '0' + (negative ? 10 : 0)));
    }
    byte[] bytes = new byte[item.size];
    for (int at = 0; at < item.size; at++) bytes[at] = (byte) digits.charAt(at);
    return bytes;
  }

  /** Null if the item cannot hold the number exactly. A MOVE would cut it, and so hide the difference. */
  static byte[] write(Item item, BigDecimal number) {
    if (item.kind.equals("float")) {
      ByteBuffer buffer = ByteBuffer.allocate(item.size);
      return (item.size == 4 ? buffer.putFloat(number.floatValue()) : buffer.putDouble(number.doubleValue())).array();
    }
    if (number.signum() != 0 && number.stripTrailingZeros().scale() > item.scale()) return null;
    BigInteger stored = number.setScale(item.scale()).unscaledValue();
    boolean signed = item.facts.has("signed");
    boolean negative = stored.signum() < 0;
    StringBuilder digits = new StringBuilder(stored.abs().toString());
    boolean fitsBits = stored.bitLength() <= 8 * item.size - (signed ? 1 : 0);
    boolean fits = item.facts.has("native") ? fitsBits : digits.length() <= item.facts.number("digits");
    if (!fits || (negative && !signed)) return null;
    if (item.kind.equals("packed")) return writePacked(item, digits, negative);
    if (!item.kind.equals("binary")) return writeZoned(item, digits, negative);
    byte[] bytes = new byte[item.size];
    for (int at = 0; at < item.size; at++) bytes[at] = stored.shiftRight(8 * (item.size - 1 - at)).byteValue();
    return bytes;
  }
}
