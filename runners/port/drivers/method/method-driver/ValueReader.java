package lockstep.calls;

import java.lang.reflect.Array;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/** Takes Java values apart into the items that they stand for. It goes by the class that each value has. */
final class ValueReader {
  final Stores stores = new Stores();
  private final Bindings bindings;
  private final boolean nullClears;

  /** Null in a result leaves its item as it was. In an argument, it is a value that the method has taken away. */
  ValueReader(Bindings bindings, boolean nullClears) {
    this.bindings = bindings;
    this.nullClears = nullClears;
  }

  private static Type typeOf(Object value, Type declared) {
    if (value instanceof Enum) return ((Enum<?>) value).getDeclaringClass();
    boolean isHolder = value instanceof Map || value instanceof Iterable || value instanceof Optional;
    return isHolder && Types.raw(declared).isInstance(value) && !Types.isOpen(declared) ? declared : value.getClass();
  }

  private static List<Object> elementsOf(Binding binding, Object value) {
    boolean isUnordered = value instanceof Map
        ? !(value instanceof LinkedHashMap || value instanceof SortedMap) && ((Map<?, ?>) value).size() > 1
        : value instanceof HashSet && !(value instanceof LinkedHashSet);
    if (isUnordered) throw new Note("method-has-no-order", binding.item, value.getClass());
    List<Object> elements = new ArrayList<>();
    if (value instanceof Map) elements.addAll(((Map<?, ?>) value).entrySet());
    else if (value instanceof Iterable) for (Object element : (Iterable<?>) value) elements.add(element);
    else for (int at = 0; at < Array.getLength(value); at++) elements.add(Array.get(value, at));
    return elements;
  }

  private void read(Binding.Part part, Object value, int shift) throws ReflectiveOperationException {
    read(part.item, part.type, value, shift);
  }

  private void readTable(Binding binding, Object value, int shift) throws ReflectiveOperationException {
    Item table = binding.item;
    List<Object> elements = elementsOf(binding, value);
    for (int at = 0; at < table.occurs; at++) {
      int own = shift + at * table.size;
      if (at >= elements.size()) {
        if (table.counter == null) stores.putBlank(table.entry(), own);
      } else if (binding.form == Binding.Form.TABLE) read(binding.parts.get(0), elements.get(at), own);
      else {
        Map.Entry<?, ?> entry = (Map.Entry<?, ?>) elements.get(at);
        read(binding.parts.get(0), entry.getKey(), own);
        read(binding.parts.get(1), entry.getValue(), own);
      }
    }
    if (table.counter != null) stores.putLength(table.counter, table.counterShift(shift), elements.size());
    if (elements.size() > table.occurs) stores.putUnheld(table, shift, elements.size() + " entries");
  }

  private void readSequence(Binding binding, Object value, int shift) throws ReflectiveOperationException {
    List<Object> elements = elementsOf(binding, value);
    for (int at = 0; at < binding.parts.size(); at++) {
      read(binding.parts.get(at), at < elements.size() ? elements.get(at) : null, shift);
    }
    if (elements.size() > binding.parts.size()) stores.putUnheld(binding.item, shift, elements.size() + " values");
  }

  private void readMap(Binding binding, Map<?, ?> map, int shift) throws ReflectiveOperationException {
    Map<String, Object> values = new HashMap<>();
    Map<String, Type> types = new LinkedHashMap<>();
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      values.put(String.valueOf(entry.getKey()), entry.getValue());
      types.put(String.valueOf(entry.getKey()), entry.getValue() == null ? Object.class : entry.getValue().getClass());
    }
    // A key that is not there counts as null.
    for (Binding.Part part : binding.parts) read(part, null, shift);
    GroupPairing pairing = new GroupPairing(binding.item, binding.type, types, bindings.names);
    for (Map.Entry<String, Item> pair : pairing.pairs.entrySet()) {
      read(pair.getValue(), Types.argument(binding.type, 1), values.get(pair.getKey()), shift);
    }
  }

  void read(Item item, Type declared, Object value, int shift) throws ReflectiveOperationException {
    if (value == null) {
      if (nullClears) stores.putBlank(item, shift);
      return;
    }
    Binding binding = bindings.of(item, typeOf(value, declared));
    switch (binding.form) {
      case SCALAR:
        stores.put(item, shift, value, binding.scalar.write(value));
        break;
      case OPTIONAL:
        read(binding.parts.get(0), ((Optional<?>) value).orElse(null), shift);
        break;
      case INNER:
        read(binding.parts.get(0), value, shift);
        break;
      case SEQUENCE:
        readSequence(binding, value, shift);
        break;
      case MAP:
        readMap(binding, (Map<?, ?>) value, shift);
        break;
      case OBJECT:
        for (Binding.Part part : binding.parts) {
          if (part.property.isReadable()) read(part, part.property.get(value), shift);
        }
        break;
      default:
        readTable(binding, value, shift);
    }
  }
}
