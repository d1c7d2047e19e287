package lockstep.calls;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The way to a part of a result: properties, keys of maps and indexes, with dots between. */
final class PropertyPath {
  private final String[] steps;
  private final Map<Type, List<Property>> properties = new HashMap<>();

  PropertyPath(String path) {
    steps = path.isEmpty() ? new String[0] : path.split("\\.");
  }

  private Property named(Type owner, String name) {
    if (!properties.containsKey(owner)) properties.put(owner, Property.of(owner));
    for (Property property : properties.get(owner)) {
      if (property.name.equals(name) && property.isReadable()) return property;
    }
    return null;
  }

  /** Object where only a value can tell. */
  Type typeIn(Type result) {
    Type type = result;
    for (String step : steps) {
      if (Types.raw(type) == Optional.class) type = Types.argument(type, 0);
      Property property = named(type, step);
      if (Types.isMap(type)) type = Types.argument(type, 1);
      else if (Types.isList(type)) type = Types.element(type);
      else type = property == null ? Object.class : property.type;
    }
    return type;
  }

  Object read(Object result) throws ReflectiveOperationException {
    Object value = result;
    for (String step : steps) {
      if (value instanceof Optional) value = ((Optional<?>) value).orElse(null);
      if (value != null) value = part(value, step);
    }
    return value;
  }

  private Object part(Object whole, String name) throws ReflectiveOperationException {
    if (whole instanceof Map) return ((Map<?, ?>) whole).get(name);
    if (whole instanceof List && name.matches("\\d+")) return ((List<?>) whole).get(Integer.parseInt(name));
    if (whole.getClass().isArray() && name.matches("\\d+")) return Array.get(whole, Integer.parseInt(name));
    Property property = named(whole.getClass(), name);
    if (property != null) return property.get(whole);
    String capital = Character.toUpperCase(name.charAt(0)) + name.substring(1);
    List<String> names = List.of(name, "get" + capital, "is" + capital);
    for (Class<?> type = whole.getClass(); type != null; type = type.getSuperclass()) {
      for (Method method : type.getDeclaredMethods()) {
        if (names.contains(method.getName()) && method.getParameterCount() == 0 && method.trySetAccessible()) {
          return method.invoke(whole);
        }
      }
    }
    throw new Note("method-no-property").with("type", Types.name(whole.getClass())).with("property", name);
  }
}
