package lockstep.calls;

import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Calls the port of a subprogram once for each record of CALLS, and writes to RESULTS what each call leaves. */
public final class CallMethod {
  private final CallPlan plan;
  private final Bindings bindings;
  private final ArgumentMaker maker;
  private final Method method;
  private final Type[] types;
  /** One object serves all the calls of a case, as WORKING-STORAGE does. */
  private Object instance;

  CallMethod(CallPlan plan) throws ReflectiveOperationException {
    this.plan = plan;
    bindings = new Bindings(new Names(plan.settings.text("words")));
    maker = new ArgumentMaker(bindings, plan.text);
    String name = plan.settings.text("method");
    int dot = name.lastIndexOf('.');
    Class<?> type = load(name.substring(0, dot));
    method = find(type, name.substring(dot + 1));
    method.setAccessible(true);
    types = method.getGenericParameterTypes();
    if (!Modifier.isStatic(method.getModifiers())) instance = make(type);
  }

  /** A nested class may be named with a dot. */
  static Class<?> load(String name) {
    try {
      return Class.forName(name);
    } catch (ClassNotFoundException missing) {
      int dot = name.lastIndexOf('.');
      if (dot < 0) throw new Note("method-class-missing");
      return load(name.substring(0, dot) + '$' + name.substring(dot + 1));
    }
  }

  static Object make(Class<?> type) throws ReflectiveOperationException {
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      if (constructor.getParameterCount() > 0 || Modifier.isAbstract(type.getModifiers())) continue;
      constructor.setAccessible(true);
      return constructor.newInstance();
    }
    throw new Note("method-has-no-object");
  }

  /** Of several that fit, one with no floating point is taken, since it loses no digit. */
  private static Method choose(List<Method> fitting) {
    List<Method> exact = new ArrayList<>();
    for (Method one : fitting) {
      List<Class<?>> own = Arrays.asList(one.getParameterTypes());
      if (!own.contains(double.class) && !own.contains(float.class)) exact.add(one);
    }
    List<Method> best = exact.isEmpty() ? fitting : exact;
    if (best.size() > 1) throw new Note("method-overloaded");
    return best.get(0);
  }

  private Method find(Class<?> owner, String name) {
    Note refusal = null;
    for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
      List<Method> fitting = new ArrayList<>();
      for (Method one : type.getDeclaredMethods()) {
        if (!one.getName().equals(name) || one.isBridge() || one.getParameterCount() != plan.passed.size()) continue;
        try {
          new FitCheck(plan, maker).check(one);
          fitting.add(one);
        } catch (Note misfit) {
          // Reflection lists methods in no fixed order.
          if (refusal == null || misfit.getMessage().compareTo(refusal.getMessage()) < 0) refusal = misfit;
        }
      }
      if (!fitting.isEmpty()) return choose(fitting);
    }
    throw refusal != null ? refusal : new Note("method-not-there").with("count", plan.passed.size());
  }

  /** What the arguments hold now, of those that the method can change. */
  private Stores contentsOf(Object[] arguments) throws ReflectiveOperationException {
    ValueReader reader = new ValueReader(bindings, true);
    for (int at = 0; at < types.length; at++) {
      boolean isFixed = Scalar.serves(types[at]) && !Scalar.isChangeable(Types.raw(types[at]));
      if (!isFixed) reader.read(plan.passed.get(at), types[at], arguments[at], 0);
    }
    return reader.stores.withLengths();
  }

  private Object invoke(Object[] arguments) throws ReflectiveOperationException {
    try {
      return method.invoke(instance, arguments);
    } catch (InvocationTargetException thrown) {
      if (maker.untyped == null || !(thrown.getCause() instanceof ClassCastException)) throw thrown;
      String said = String.valueOf(thrown.getCause().getMessage());
      throw new Note("method-casts-number").with("said", said.split(" \\(")[0]);
    }
  }

  /** Only what the method has changed in an argument is stored, so every other item keeps its very bytes. */
  void call(byte[] record) throws ReflectiveOperationException {
    Object[] arguments = new Object[types.length];
    for (int at = 0; at < types.length; at++) arguments[at] = maker.argument(plan.passed.get(at), types[at], record);
    Stores before = contentsOf(arguments);
    Object result = invoke(arguments);
    contentsOf(arguments).apply(record, before);
    ValueReader reader = new ValueReader(bindings, false);
    for (int at = 0; at < plan.returned.size(); at++) {
      PropertyPath path = plan.paths.get(at);
      reader.read(plan.returned.get(at), path.typeIn(method.getGenericReturnType()), path.read(result), 0);
    }
    reader.stores.withLengths().apply(record, new Stores());
  }

  /** A call that cannot be made ends the run, and its note follows the results of those before it. */
  private void callAll(byte[] calls, OutputStream results) throws Exception {
    int size = plan.settings.number("size");
    try {
      for (int at = 0; at < calls.length; at += size) {
        byte[] record = Arrays.copyOfRange(calls, at, at + size);
        call(record);
        results.write(record);
      }
    } catch (Note note) {
      if (!note.isOfValue) throw note;
      results.write(("\n" + note.getMessage() + " was not passed\n").getBytes(StandardCharsets.US_ASCII));
    }
  }

  public static void main(String[] args) throws Throwable {
    try (OutputStream results = Files.newOutputStream(Paths.get(System.getenv("DD_RESULTS")))) {
      new CallMethod(new CallPlan(args)).callAll(Files.readAllBytes(Paths.get(System.getenv("DD_CALLS"))), results);
    } catch (InvocationTargetException thrown) {
      throw thrown.getCause();
    } catch (Note misfit) {
      System.err.println("\nThe method does not fit: " + misfit.getMessage());
      System.exit(1);
    }
  }
}
