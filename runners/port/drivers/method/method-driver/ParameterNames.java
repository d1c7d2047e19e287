package lockstep.calls;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The names of parameters. Reflection has them only under `javac -parameters`, and the class file also under `-g`. */
final class ParameterNames {
  /** The size of each kind of entry of the constant pool, by its tag. */
  private static final String ENTRY_SIZES = "000448822444400324422";
  private static final int TEXT = 1;
  private static final int LONG = 5;
  private static final int DOUBLE = 6;

  private final DataInputStream in;
  private final Map<Integer, String> texts = new HashMap<>();

  private ParameterNames(byte[] classFile) {
    in = new DataInputStream(new ByteArrayInputStream(classFile));
  }

  /** Null if the class does not keep them. */
  static List<String> of(Executable code) {
    Parameter[] parameters = code.getParameters();
    List<String> names = new ArrayList<>();
    for (Parameter parameter : parameters) if (parameter.isNamePresent()) names.add(parameter.getName());
    if (names.size() == parameters.length) return names;
    Map<Integer, String> slots = slotsOf(code);
    int slot = Modifier.isStatic(code.getModifiers()) ? 0 : 1;
    for (Class<?> type : code.getParameterTypes()) {
      names.add(slots.get(slot));
      slot += type == long.class || type == double.class ? 2 : 1;
    }
    return names.contains(null) ? null : names;
  }

  private static Map<Integer, String> slotsOf(Executable code) {
    Class<?> owner = code.getDeclaringClass();
    Class<?> result = code instanceof Method ? ((Method) code).getReturnType() : void.class;
    String descriptor = MethodType.methodType(result, code.getParameterTypes()).toMethodDescriptorString();
    String name = code instanceof Method ? code.getName() : "<init>";
    try (InputStream file = owner.getResourceAsStream("/".concat(owner.getName().replace('.', '/')).concat(".class"))) {
      return file == null ? Map.of() : new ParameterNames(file.readAllBytes()).find(name.concat(descriptor));
    } catch (IOException unreadable) {
      return Map.of();
    }
  }

  private void readPool() throws IOException {
    for (int at = 1, count = in.readUnsignedShort(); at < count; at++) {
      int tag = in.readUnsignedByte();
      if (tag == TEXT) texts.put(at, in.readUTF());
      in.skipBytes(ENTRY_SIZES.charAt(tag) - '0');
      if (tag == LONG || tag == DOUBLE) at++;
    }
  }

  private String text() throws IOException {
    return texts.get(in.readUnsignedShort());
  }

  /** Passes over attributes until it is inside the wanted one. */
  private boolean enter(String wanted) throws IOException {
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      boolean isWanted = text().equals(wanted);
      int size = in.readInt();
      if (isWanted) return true;
      in.skipBytes(size);
    }
    return false;
  }

  private Map<Integer, String> readVariables() throws IOException {
    Map<Integer, String> slots = new HashMap<>();
    in.skipBytes(4);
    in.skipBytes(in.readInt());
    in.skipBytes(8 * in.readUnsignedShort());
    for (int left = enter("LocalVariableTable") ? in.readUnsignedShort() : 0; left > 0; left--) {
      int start = in.readUnsignedShort();
      in.skipBytes(2);
      String name = text();
      in.skipBytes(2);
      int slot = in.readUnsignedShort();
      if (start == 0) slots.put(slot, name);
    }
    return slots;
  }

  private Map<Integer, String> find(String signature) throws IOException {
    in.skipBytes(8);
    readPool();
    in.skipBytes(6);
    in.skipBytes(2 * in.readUnsignedShort());
    // The fields come first, and have the same form as the methods.
    for (int list = 0; list < 2; list++) {
      for (int left = in.readUnsignedShort(); left > 0; left--) {
        in.skipBytes(2);
        boolean isWanted = text().concat(text()).equals(signature);
        if (enter(isWanted ? "Code" : null)) return readVariables();
      }
    }
    return Map.of();
  }
}
