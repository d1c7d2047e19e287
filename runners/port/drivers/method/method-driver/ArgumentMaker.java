package lockstep.calls;

import java.lang.reflect.Array;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Makes the values that the method takes from the record of a call. */
final class ArgumentMaker {
  /** A number that was passed as an Object, whose class the port may well take for another. */
  Item untyped;
  final Bindings bindings;
  private final String text;
  private final Map<Binding, ObjectMaker> makers = new HashMap<>();
  private final Map<Binding, KeyOrder> orders = new HashMap<>();

  ArgumentMaker(Bindings bindings, String text) {
    this.bindings = bindings;
    this.text = text;
  }

  private Type plainType(Item item) {
    if (item.isTable()) return List.class;
    if (item.isGroup()) return Map.class;
    if (item.isText()) return String.class;
    untyped = item;
    for (Class<?> type : List.of(Integer.class, Long.class)) {
      if (Quantities.suits(item, type) && Quantities.holdsAll(item, type)) return type;
    }
    return BigDecimal.class;
  }

  /** Throws if no value of the type can be made for the item. Its parts are not looked into. */
  Binding bind(Item item, Type declared) {
    Binding binding = bindings.of(item, Types.raw(declared) == Object.class ? plainType(item) : declared);
    Class<?> raw = Types.raw(binding.type);
    switch (binding.form) {
      case SCALAR:
        binding.scalar.checkArgument();
        break;
      case OBJECT:
        if (!makers.containsKey(binding)) makers.put(binding, makerFor(binding));
        break;
      case OPTIONAL:
      case INNER:
        break;
      default:
        boolean isMade = raw.isArray();
        for (Class<?> own : List.of(ArrayList.class, LinkedList.class, LinkedHashMap.class, TreeMap.class)) {
          isMade |= raw.isAssignableFrom(own);
        }
        if (!isMade) throw new Note("method-type-unsuitable", item, declared);
    }
    return binding;
  }

  /** A property that only has a getter is worked out by the object, and is not given to it. */
  static boolean isFilled(Binding.Part part) {
    return part.property == null || part.property.isField() || part.property.isWritable();
  }

  private static ObjectMaker makerFor(Binding binding) {
    List<Property> filled = new ArrayList<>();
    for (Binding.Part part : binding.parts) if (isFilled(part)) filled.add(part.property);
    ObjectMaker maker = ObjectMaker.of(Types.raw(binding.type), binding.properties, filled);
    if (maker == null) throw new Note("method-no-constructor", binding.item, binding.type);
    return maker;
  }

  private static int entriesInUse(Binding binding, byte[] record, int shift) {
    Item table = binding.item;
    if (table.counter == null) return table.occurs;
    BigDecimal count = Numbers.read(table.counter, table.counter.bytes(record, table.counterShift(shift)));
    boolean isValid = count != null && count.signum() >= 0 && count.compareTo(new BigDecimal(table.occurs)) <= 0;
    if (isValid) return count.intValue();
    Note note = new Note("argument-not-held", table.counter, binding.type);
    throw note.withRule(table.counter, "min: 0, max: " + table.occurs);
  }

  private static Object listOf(Type type, List<Object> values) {
    Class<?> raw = Types.raw(type);
    if (!raw.isArray()) return raw.isAssignableFrom(ArrayList.class) ? values : new LinkedList<>(values);
    Object array = Array.newInstance(raw.getComponentType(), values.size());
    for (int at = 0; at < values.size(); at++) Array.set(array, at, values.get(at));
    return array;
  }

  private Object make(Binding.Part part, byte[] record, int shift) throws ReflectiveOperationException {
    return make(part.item, part.type, record, shift);
  }

  private Object makeList(Binding binding, byte[] record, int shift) throws ReflectiveOperationException {
    int count = binding.form == Binding.Form.TABLE ? entriesInUse(binding, record, shift) : 1;
    List<Object> values = new ArrayList<>();
    for (int at = 0; at < count; at++) {
      for (Binding.Part part : binding.parts) values.add(make(part, record, shift + at * binding.item.size));
    }
    return listOf(binding.type, values);
  }

  private Object makeKeyed(Binding binding, byte[] record, int shift) throws ReflectiveOperationException {
    boolean keepsOrder = Types.raw(binding.type).isAssignableFrom(LinkedHashMap.class);
    Map<Object, Object> map = keepsOrder ? new LinkedHashMap<>() : new TreeMap<>();
    for (int at = 0, count = entriesInUse(binding, record, shift); at < count; at++) {
      int own = shift + at * binding.item.size;
      Object key = make(binding.parts.get(0), record, own);
      if (map.containsKey(key)) throw new Note("argument-repeats-key", binding.parts.get(0).item, binding.type);
      map.put(key, make(binding.parts.get(1), record, own));
    }
    return map;
  }

  private Object makeMap(Binding binding, byte[] record, int shift) throws ReflectiveOperationException {
    if (!orders.containsKey(binding)) orders.put(binding, new KeyOrder(binding.parts, bindings.names));
    boolean takesAlikeKeys = Types.raw(binding.type).isAssignableFrom(TreeMap.class);
    Map<Object, Object> map = takesAlikeKeys ? new TreeMap<>(orders.get(binding)) : new LinkedHashMap<>();
    for (Binding.Part part : binding.parts) map.put(KeyOrder.keyOf(part.item), make(part, record, shift));
    return map;
  }

  private Object makeObject(Binding binding, byte[] record, int shift) throws ReflectiveOperationException {
    Map<Property, Object> values = new LinkedHashMap<>();
    for (Binding.Part part : binding.parts) if (isFilled(part)) values.put(part.property, make(part, record, shift));
    return makers.get(binding).make(values);
  }

  /** Unless the configuration says which, a String keeps its trailing spaces only if it is the parameter itself. */
  Object argument(Item item, Type type, byte[] record) throws ReflectiveOperationException {
    Scalar scalar = bind(item, type).scalar;
    return scalar == null ? make(item, type, record, 0) : scalar.read(item.bytes(record, 0), text.equals("trimmed"));
  }

  private Object make(Item item, Type type, byte[] record, int shift) throws ReflectiveOperationException {
    Binding binding = bind(item, type);
    switch (binding.form) {
      case SCALAR:
        return binding.scalar.read(item.bytes(record, shift), !text.equals("padded"));
      case OPTIONAL:
        return Optional.ofNullable(make(binding.parts.get(0), record, shift));
      case INNER:
        return make(binding.parts.get(0), record, shift);
      case KEYED:
        return makeKeyed(binding, record, shift);
      case MAP:
        return makeMap(binding, record, shift);
      case OBJECT:
        return makeObject(binding, record, shift);
      default:
        return makeList(binding, record, shift);
    }
  }
}
