package lockstep.calls;

import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Works out each binding once. */
final class Bindings {
  final Names names;
  private final Map<List<Object>, Binding> known = new HashMap<>();

  Bindings(Names names) {
    this.names = names;
  }

  Binding of(Item item, Type type) {
    List<Object> key = List.of(item, type);
    if (!known.containsKey(key)) known.put(key, new Binding(item, type, names));
    return known.get(key);
  }
}
