package lockstep.calls;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Named values, written as the query of a URL is, so that any text passes through a command line. */
final class Query {
  private final Map<String, List<String>> values = new HashMap<>();

  Query(String text) {
    for (String pair : text.split("&")) {
      int sign = pair.indexOf('=');
      if (sign < 0) continue;
      String name = pair.substring(0, sign);
      if (!values.containsKey(name)) values.put(name, new ArrayList<>());
      values.get(name).add(URLDecoder.decode(pair.substring(sign + 1), StandardCharsets.UTF_8));
    }
  }

  List<String> all(String name) {
    return values.getOrDefault(name, List.of());
  }

  boolean has(String name) {
    return values.containsKey(name);
  }

  /** Null if it is not there. */
  String text(String name) {
    return has(name) ? values.get(name).get(0) : null;
  }

  int number(String name) {
    return has(name) ? Integer.parseInt(text(name)) : 0;
  }
}
