package lockstep.calls;

import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How one item and one Java type stand to each other, one level deep. */
final class Binding {
  enum Form {
    /** One value. */
    SCALAR,
    /** An Optional of its one part. */
    OPTIONAL,
    /** A group that holds nothing but its one part. */
    INNER,
    /** A table as a list or an array. Its one part is an entry. */
    TABLE,
    /** A table as a map. Its parts are an entry's first item, and the rest. */
    KEYED,
    /** The items of a group in order, or one item alone, as a list or an array. */
    SEQUENCE,
    /** A group as a map from the names of its items. */
    MAP,
    /** A group as an object, or one item as an object that has one field. */
    OBJECT
  }

  static final class Part {
    final Item item;
    final Type type;
    /** Null unless the whole is an object. */
    final Property property;

    Part(Item item, Type type, Property property) {
      this.item = item;
      this.type = type;
      this.property = property;
    }
  }

  final Item item;
  final Type type;
  final Form form;
  final List<Part> parts = new ArrayList<>();
  Scalar scalar;
  /** All those of an object, with a partner or not. */
  List<Property> properties;

  Binding(Item item, Type type, Names names) {
    this.item = item;
    this.type = type;
    form = bind(names);
  }

  private Form with(Form chosen, Item part, Type partType) {
    parts.add(new Part(part, partType, null));
    return chosen;
  }

  private Note unsuitable() {
    return new Note("method-type-unsuitable", item, type);
  }

  /** The members that hold data of their own: not those that redefine another, or only count a table's entries. */
  static List<Item> ownMembers(Item group) {
    List<Integer> counters = new ArrayList<>();
    for (Item member : group.members) if (member.counter != null) counters.add(member.counter.offset);
    List<Item> own = new ArrayList<>();
    for (Item member : group.members) {
      if (!member.facts.has("redefines") && (member.isGroup() || !counters.contains(member.offset))) own.add(member);
    }
    return own;
  }

  private Form bind(Names names) {
    List<Item> own = item.isTable() ? List.of() : ownMembers(item);
    if (Types.raw(type) == Optional.class) return with(Form.OPTIONAL, item, Types.argument(type, 0));
    if (Scalar.serves(type)) {
      boolean isOfOneItem = Quantities.serves(Types.boxed(type)) || Constants.serves(Types.boxed(type));
      if (own.size() == 1 && isOfOneItem) return with(Form.INNER, own.get(0), type);
      scalar = new Scalar(item, type, names);
      return Form.SCALAR;
    }
    if (item.facts.has("slides")) throw new Note("method-items-slide", item, type);
    if (Types.isList(type)) return bindList(own);
    if (Types.isMap(type)) return bindMap(own);
    if (Types.isObject(type)) return bindObject(names);
    throw unsuitable();
  }

  private Form bindList(List<Item> own) {
    Type element = Types.element(type);
    if (item.isTable()) return with(Form.TABLE, item.entry(), element);
    if (!item.isGroup()) return with(Form.SEQUENCE, item, element);
    if (own.size() == 1 && (own.get(0).isTable() || own.get(0).isGroup())) return with(Form.INNER, own.get(0), type);
    for (Item member : own) {
      if (member.isTable() && !Types.isList(element)) throw needsCounter(member, own);
      parts.add(new Part(member, element, null));
    }
    return Form.SEQUENCE;
  }

  private Note needsCounter(Item table, List<Item> own) {
    Item other = own.get(own.get(0) == table ? 1 : 0);
    if (own.size() > 2 || other.max == null) return unsuitable();
    return new Note("method-needs-count", other, type).with("line", "counts: {" + table.name + ": " + other.name + "}");
  }

  private Form bindMap(List<Item> own) {
    Type value = Types.argument(type, 1);
    if (!item.isGroup()) throw unsuitable();
    if (item.isTable()) {
      List<Item> columns = ownMembers(item);
      if (columns.size() < 2) throw unsuitable();
      with(Form.KEYED, columns.get(0), Types.argument(type, 0));
      boolean isOne = columns.size() == 2 && (columns.get(1).isGroup() || !Types.isObject(value));
      return with(Form.KEYED, isOne ? columns.get(1) : item.entry(), value);
    }
    boolean isOfEntries = own.size() == 1 && own.get(0).isTable() && own.get(0).isGroup();
    boolean holdsTables = Types.isList(value) || Types.raw(value) == Object.class;
    if (isOfEntries && !holdsTables) return with(Form.INNER, own.get(0), type);
    if (!Types.raw(Types.argument(type, 0)).isAssignableFrom(String.class)) throw unsuitable();
    addValues(item, value);
    return Form.MAP;
  }

  /** A map that can hold only single values gets those of the inner groups. */
  private void addValues(Item group, Type value) {
    for (Item member : group.members) {
      if (member.facts.has("redefines")) continue;
      if (member.isGroup() && !member.isTable() && Scalar.serves(value)) addValues(member, value);
      else parts.add(new Part(member, value, null));
    }
  }

  private Form bindObject(Names names) {
    properties = Property.of(type);
    if (item.isTable() || !item.isGroup()) return bindHolder();
    Map<String, Type> types = new LinkedHashMap<>();
    for (Property property : properties) types.put(property.name, property.type);
    Map<String, Item> pairs = new GroupPairing(item, type, types, names).pairs;
    for (Property property : properties) {
      if (pairs.containsKey(property.name)) parts.add(new Part(pairs.get(property.name), property.type, property));
    }
    return Form.OBJECT;
  }

  private Form bindHolder() {
    for (Property property : properties) if (property.isField()) parts.add(new Part(item, property.type, property));
    if (parts.size() != 1 || Types.isObject(parts.get(0).type)) throw unsuitable();
    return Form.OBJECT;
  }
}
