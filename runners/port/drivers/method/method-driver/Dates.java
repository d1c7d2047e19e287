package lockstep.calls;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;

/** An item as a LocalDate, a LocalDateTime, a LocalTime or a YearMonth. */
final class Dates {
  private final Item item;
  private final Class<?> type;
  private final String pattern;
  private final DateTimeFormatter format;

  Dates(Item item, Class<?> type) {
    this.item = item;
    this.type = type;
    pattern = patternFor(item, type);
    int time = pattern.contains("hh") ? pattern.indexOf("hh") : pattern.length();
    String day = pattern.substring(0, time).replace("ddd", "DDD").replace("mm", "MM").replace('y', 'u');
    String whole = day.concat(pattern.substring(time).replace('h', 'H').replace('f', 'S')).replace("t", "'T'");
    format = DateTimeFormatter.ofPattern(whole, Locale.ROOT).withResolverStyle(ResolverStyle.STRICT);
  }

  static boolean serves(Class<?> type) {
    return type == LocalDate.class || type == LocalDateTime.class || type == LocalTime.class || type == YearMonth.class;
  }

  /** A year of two digits does not say which century the port means. */
  private static String patternFor(Item item, Class<?> type) {
    for (String given : item.facts.all("pattern")) {
      String pattern = given.toLowerCase(Locale.ROOT).replace("ccyy", "yyyy");
      boolean hasYear = pattern.contains("yyyy") == (type != LocalTime.class);
      boolean hasDay = pattern.contains("dd") == (type == LocalDate.class || type == LocalDateTime.class);
      boolean hasTime = pattern.contains("hh") == (type == LocalTime.class || type == LocalDateTime.class);
      if (hasYear && hasDay && hasTime) return pattern;
    }
    throw new Note("method-needs-pattern", item, type).with("line", "dates: {" + item.name + ": yyyymmdd}");
  }

  /** The entry of `fields` under which it is always a date. */
  String rule() {
    return "format: \"" + pattern + "\"";
  }

  /** Null if it names no real day or time. */
  private Object parse(String text) {
    try {
      TemporalAccessor parts = format.parse(text);
      if (type == LocalDate.class) return LocalDate.from(parts);
      if (type == LocalDateTime.class) return LocalDateTime.from(parts);
      return type == LocalTime.class ? LocalTime.from(parts) : YearMonth.from(parts);
    } catch (DateTimeException notReal) {
      return null;
    }
  }

  Object read(byte[] bytes) {
    String text = Texts.trimmed(Texts.read(item, bytes));
    return parse(item.isText() ? text : Texts.zeroFilled(text.replaceFirst("^0+", ""), pattern.length()));
  }

  /** Null if the pattern would lose a part of it. */
  byte[] write(Object value) {
    String text = format.format((TemporalAccessor) value);
    return value.equals(parse(text)) ? Texts.write(item, text) : null;
  }
}
