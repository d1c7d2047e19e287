package lockstep.calls;

import java.lang.reflect.Type;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;

/** Why the method does not fit, or cannot be given a value. contracts/method-note.ts has the codes and reads it. */
final class Note extends RuntimeException {
  private final StringBuilder query = new StringBuilder();
  /** The method fits, and only this call's value is one that its type cannot hold. */
  final boolean isOfValue;

  Note(String code) {
    super(null, null, false, false);
    isOfValue = code.startsWith("argument-");
    query.append("code=").append(code);
  }

  Note(String code, Item item, Type type) {
    this(code);
    with("item", item.name).with("type", Types.name(type));
  }

  Note with(String name, Object value) {
    query.append('&').append(name).append('=').append(URLEncoder.encode(value.toString(), StandardCharsets.UTF_8));
    return this;
  }

  /** With the entry of `fields` that would cure it. */
  Note withRule(Item item, String rule) {
    return with("line", "fields: {" + item.name + ": {" + rule + "}}");
  }

  @Override
  public String getMessage() {
    return query.toString();
  }
}
