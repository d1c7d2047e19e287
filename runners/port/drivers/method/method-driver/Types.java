package lockstep.calls;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.Map;

/** Questions about Java's types. */
final class Types {
  private Types() {}

  static Class<?> raw(Type type) {
    if (type instanceof Class) return (Class<?>) type;
    if (type instanceof ParameterizedType) return (Class<?>) ((ParameterizedType) type).getRawType();
    if (type instanceof GenericArrayType) return Array.newInstance(raw(element(type)), 0).getClass();
    if (type instanceof WildcardType) return raw(((WildcardType) type).getUpperBounds()[0]);
    return raw(((TypeVariable<?>) type).getBounds()[0]);
  }

  static Class<?> boxed(Type type) {
    Class<?> raw = raw(type);
    return raw.isPrimitive() ? MethodType.methodType(raw).wrap().returnType() : raw;
  }

  /** Without packages. */
  static String name(Type type) {
    return type.getTypeName().replaceAll("[\\p{L}\\p{N}_]+[.$]", "");
  }

  /** Object where the type does not say. */
  static Type argument(Type type, int index) {
    if (!(type instanceof ParameterizedType)) return Object.class;
    Type[] arguments = ((ParameterizedType) type).getActualTypeArguments();
    Type argument = index < arguments.length ? arguments[index] : Object.class;
    return argument instanceof WildcardType ? ((WildcardType) argument).getUpperBounds()[0] : argument;
  }

  /** Of an array or a list. */
  static Type element(Type type) {
    if (type instanceof GenericArrayType) return ((GenericArrayType) type).getGenericComponentType();
    return raw(type).isArray() ? raw(type).getComponentType() : argument(type, 0);
  }

  /** The type of a member of `owner`, with a type variable filled in. */
  static Type within(Type owner, Type member) {
    int index = Arrays.asList(raw(owner).getTypeParameters()).indexOf(member);
    return index < 0 ? member : argument(owner, index);
  }

  static boolean isList(Type type) {
    return raw(type).isArray() || Iterable.class.isAssignableFrom(raw(type));
  }

  static boolean isMap(Type type) {
    return Map.class.isAssignableFrom(raw(type));
  }

  static boolean isOfJdk(Class<?> type) {
    return type.isPrimitive() || type.getModule().isNamed();
  }

  /** Whether only a value can tell what it is. */
  static boolean isOpen(Type type) {
    Class<?> raw = raw(type);
    if (raw == Object.class) return true;
    return Modifier.isAbstract(raw.getModifiers()) && !Scalar.serves(raw) && !isList(raw) && !isMap(raw);
  }

  /** Whether it is a class of the port's that is taken apart into properties. */
  static boolean isObject(Type type) {
    return !isOfJdk(raw(type)) && !Scalar.serves(type) && !isList(type) && !isMap(type);
  }

  /** Null, or a primitive's zero. */
  static Object initial(Class<?> type) {
    return Array.get(Array.newInstance(type, 1), 0);
  }
}
