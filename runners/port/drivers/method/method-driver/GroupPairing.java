package lockstep.calls;

import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the item of a group for each of the port's names. Either side may have a level that the other lacks. */
final class GroupPairing {
  private static final int MAX_DEPTH = 3;

  final Map<String, Item> pairs = new LinkedHashMap<>();
  private final Item group;
  private final Type owner;
  private final Names names;
  private final Map<String, Type> free;
  /** The items with no partner so far. */
  private final List<Item> open = new ArrayList<>();

  /** `types` has the type of each property or key of `owner`. */
  GroupPairing(Item group, Type owner, Map<String, Type> types, Names names) {
    this.group = group;
    this.owner = owner;
    this.names = names;
    free = new LinkedHashMap<>(types);
    for (List<Item> level = group.members; !level.isEmpty() && !free.isEmpty(); ) level = pairLevel(level);
    pairOnlyList();
    pairInnerObjects();
  }

  private void take(String name, Item item) {
    pairs.put(name, item);
    free.remove(name);
  }

  private Map<Item, String> pair(List<Item> items, Set<String> portNames) {
    Names.Paired paired = names.pair(items, portNames);
    for (Map.Entry<Item, Set<String>> doubt : paired.ambiguous.entrySet()) {
      if (doubt.getKey().facts.has("redefines")) continue;
      String line = "names: {" + doubt.getKey().name + ": " + doubt.getValue().iterator().next() + "}";
      throw new Note("method-name-ambiguous", doubt.getKey(), owner).with("line", line);
    }
    return paired.pairs;
  }

  /** Returns the items of the groups that have no partner themselves. */
  private List<Item> pairLevel(List<Item> level) {
    Map<Item, String> found = pair(level, free.keySet());
    List<Item> next = new ArrayList<>();
    for (Item item : level) {
      if (found.containsKey(item)) take(found.get(item), item);
      else if (item.isGroup() && !item.isTable()) next.addAll(item.members);
      else open.add(item);
    }
    return next;
  }

  /** One table and one list belong together whatever their names. */
  private void pairOnlyList() {
    List<Item> tables = new ArrayList<>();
    for (Item item : open) if (item.isTable() && item.portName == null) tables.add(item);
    List<String> lists = new ArrayList<>();
    for (Map.Entry<String, Type> one : free.entrySet()) {
      if (Types.isList(one.getValue()) && !Scalar.serves(one.getValue())) lists.add(one.getKey());
    }
    if (tables.size() != 1 || lists.size() != 1) return;
    take(lists.get(0), tables.get(0));
    open.remove(tables.get(0));
  }

  private static void addPaths(Map<String, Type> paths, String path, Type type, int depth) {
    if (depth > MAX_DEPTH || !Types.isObject(type)) return;
    for (Property property : Property.of(type)) {
      String inner = String.join(".", path, property.name);
      if (!Types.isObject(property.type)) paths.put(inner, property.type);
      addPaths(paths, inner, property.type, depth + 1);
    }
  }

  /** The port may keep some items of a group in an object of their own. */
  private void pairInnerObjects() {
    Map<String, Type> paths = new LinkedHashMap<>();
    for (String name : free.keySet()) addPaths(paths, name, free.get(name), 1);
    Map<String, List<Item>> inner = new LinkedHashMap<>();
    for (Map.Entry<Item, String> pair : pair(open, paths.keySet()).entrySet()) {
      String[] steps = pair.getValue().split("\\.", 2);
      if (!inner.containsKey(steps[0])) inner.put(steps[0], new ArrayList<>());
      inner.get(steps[0]).add(pair.getKey().known(steps[1]));
    }
    for (String name : inner.keySet()) take(name, group.gather(inner.get(name)));
  }
}
