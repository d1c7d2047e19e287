package lockstep.calls;

import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Makes an object with the shortest constructor that leaves nothing but setters and fields to be filled. */
final class ObjectMaker {
  private final Constructor<?> constructor;
  private final List<Property> taken;

  private ObjectMaker(Constructor<?> constructor, List<Property> taken) {
    this.constructor = constructor;
    this.taken = taken;
    constructor.setAccessible(true);
  }

  /** Without a name, only a type that no other field has tells a parameter's field. */
  private static Property propertyFor(Class<?> type, String name, List<Property> all) {
    List<Property> typed = new ArrayList<>();
    for (Property property : all) {
      if (!property.isField() || !Types.boxed(type).isAssignableFrom(Types.boxed(property.type))) continue;
      if (name != null && Names.parts(name).equals(Names.parts(property.name))) return property;
      typed.add(property);
    }
    return typed.size() == 1 ? typed.get(0) : null;
  }

  /** Null if a parameter stands for no field. */
  private static List<Property> takenBy(Constructor<?> constructor, List<Property> all) {
    List<String> names = ParameterNames.of(constructor);
    List<Property> taken = new ArrayList<>();
    for (Class<?> type : constructor.getParameterTypes()) {
      Property property = propertyFor(type, names == null ? null : names.get(taken.size()), all);
      if (property == null || taken.contains(property)) return null;
      taken.add(property);
    }
    return taken;
  }

  /** Null if no constructor serves. */
  static ObjectMaker of(Class<?> type, List<Property> all, Collection<Property> filled) {
    ObjectMaker best = null;
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      List<Property> taken = constructor.isSynthetic() ? null : takenBy(constructor, all);
      if (taken == null || (best != null && best.taken.size() <= taken.size())) continue;
      boolean serves = !Modifier.isAbstract(type.getModifiers());
      for (Property property : filled) serves &= taken.contains(property) || property.isWritable();
      if (serves) best = new ObjectMaker(constructor, taken);
    }
    return best;
  }

  Object make(Map<Property, Object> values) throws ReflectiveOperationException {
    Class<?>[] types = constructor.getParameterTypes();
    Object[] arguments = new Object[types.length];
    for (int at = 0; at < types.length; at++) {
      Object value = values.get(taken.get(at));
      arguments[at] = value == null ? Types.initial(types[at]) : value;
    }
    Object made = constructor.newInstance(arguments);
    for (Map.Entry<Property, Object> value : values.entrySet()) {
      if (!taken.contains(value.getKey())) value.getKey().set(made, value.getValue());
    }
    return made;
  }
}
