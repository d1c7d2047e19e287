package lockstep.calls;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A part of an object: a field with its getter and setter, a record's component, or a getter or setter alone. */
final class Property {
  final String name;
  final Type type;
  private Field field;
  private Method getter;
  private Method setter;

  private Property(String name, Type type) {
    this.name = name;
    this.type = type;
  }

  private static String key(String name) {
    return name.replace("_", "").toLowerCase(Locale.ROOT);
  }

  /** Null if the name does not have the prefix. */
  private static String after(String prefix, String name) {
    int at = prefix.length();
    if (name.length() <= at || !name.startsWith(prefix) || Character.isLowerCase(name.charAt(at))) return null;
    return name.substring(at, at + 1).toLowerCase(Locale.ROOT).concat(name.substring(at + 1));
  }

  private static void addMethod(Map<String, Property> found, Type owner, Method method) {
    boolean sets = method.getParameterCount() == 1;
    if (!sets && (method.getParameterCount() > 0 || method.getReturnType() == void.class)) return;
    String own = method.getName();
    String name = after(sets ? "set" : "get", own);
    if (!sets && name == null) name = after("is", own);
    Property property = name == null ? null : found.get(key(name));
    if (property == null && !sets) property = found.get(key(own));
    if (property == null && name != null && sets) property = found.get("is".concat(key(name)));
    if (property == null && (name == null || Modifier.isPrivate(method.getModifiers()))) return;
    Type type = Types.within(owner, sets ? method.getGenericParameterTypes()[0] : method.getGenericReturnType());
    if (property == null) {
      property = new Property(name, type);
      found.put(key(name), property);
    }
    method.setAccessible(true);
    if (!sets && property.getter == null) property.getter = method;
    if (sets && property.setter == null && Types.boxed(type) == Types.boxed(property.type)) property.setter = method;
  }

  /** Fields come first, in their order, and those of a superclass before its subclass's. */
  static List<Property> of(Type owner) {
    List<Class<?>> classes = new ArrayList<>();
    for (Class<?> type = Types.raw(owner); type != null && !Types.isOfJdk(type); type = type.getSuperclass()) {
      classes.add(type);
    }
    Map<String, Property> found = new LinkedHashMap<>();
    for (int at = classes.size() - 1; at >= 0; at--) {
      for (Field field : classes.get(at).getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
        Property property = new Property(field.getName(), Types.within(owner, field.getGenericType()));
        field.setAccessible(true);
        property.field = field;
        found.put(key(property.name), property);
      }
    }
    for (Class<?> type : classes) {
      for (Method method : type.getDeclaredMethods()) {
        if (!Modifier.isStatic(method.getModifiers()) && !method.isSynthetic()) addMethod(found, owner, method);
      }
    }
    return new ArrayList<>(found.values());
  }

  boolean isField() {
    return field != null;
  }

  boolean isReadable() {
    return getter != null || field != null;
  }

  boolean isWritable() {
    return setter != null || (field != null && !Modifier.isFinal(field.getModifiers()));
  }

  Object get(Object owner) throws ReflectiveOperationException {
    return getter != null ? getter.invoke(owner) : field.get(owner);
  }

  void set(Object owner, Object value) throws ReflectiveOperationException {
    if (setter == null) field.set(owner, value);
    else if (value != null || !setter.getParameterTypes()[0].isPrimitive()) setter.invoke(owner, value);
  }
}
