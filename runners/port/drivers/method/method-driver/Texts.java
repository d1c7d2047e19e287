package lockstep.calls;

import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.Arrays;

/** Any item as a text, and back. */
final class Texts {
  private Texts() {}

  static String trimmed(String text) {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == ' ') end--;
    return text.substring(0, end);
  }

  static String zeroFilled(String digits, int length) {
    return "0".repeat(Math.max(0, length - digits.length())).concat(digits);
  }

  /** A number is written out plainly, but digits with no sign and no point keep their leading zeros. */
  static String read(Item item, byte[] bytes) {
    boolean isDigits = item.kind.equals("zoned") && !item.facts.has("signed") && item.scale() == 0;
    BigDecimal number = item.isText() || isDigits ? null : Numbers.read(item, bytes);
    return number == null ? new String(bytes, item.charset()) : number.toPlainString();
  }

  /** Null if it is no number. */
  static BigDecimal number(String text) {
    try {
      return new BigDecimal(text.trim());
    } catch (NumberFormatException notNumber) {
      return null;
    }
  }

  /** Null if the item cannot hold all of it. */
  static byte[] write(Item item, String text) {
    if (!item.isText()) {
      BigDecimal number = number(text);
      return number == null ? null : Numbers.write(item, number);
    }
    Charset charset = item.charset();
    byte[] bytes = trimmed(text).getBytes(charset);
    if (bytes.length > item.extent() || !charset.newEncoder().canEncode(text)) return null;
    byte[] space = " ".getBytes(charset);
    byte[] padded = Arrays.copyOf(bytes, item.extent());
    for (int at = bytes.length; at < padded.length; at++) padded[at] = space[at % space.length];
    return padded;
  }

  /** Spaces, or for a number zero. */
  static byte[] blank(Item item) {
    return write(item, item.isText() ? "" : "0");
  }
}
