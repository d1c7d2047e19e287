package lockstep.calls;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Calls the port of a CICS program once for each COMMAREA on standard input, and prints what each call leaves. An
 * exception is that task's abend, and the next request is still answered.
 */
public final class CallTransaction {
  private interface Port {
    byte[] call(byte[] commarea) throws ReflectiveOperationException;
  }

  /** Null unless the method takes bytes. It changes them, or returns others. */
  private static Port onBytes(String name) throws ReflectiveOperationException {
    int dot = name.lastIndexOf('.');
    Class<?> type = CallMethod.load(name.substring(0, dot));
    for (Method method : type.getDeclaredMethods()) {
      boolean takesBytes = Arrays.equals(method.getParameterTypes(), new Class<?>[] {byte[].class});
      if (!takesBytes || !method.getName().equals(name.substring(dot + 1))) continue;
      method.setAccessible(true);
      Object instance = Modifier.isStatic(method.getModifiers()) ? null : CallMethod.make(type);
      return commarea -> {
        Object result = method.invoke(instance, (Object) commarea);
        return result instanceof byte[] ? (byte[]) result : commarea;
      };
    }
    return null;
  }

  private static Port onObject(CallPlan plan) throws ReflectiveOperationException {
    CallMethod method = new CallMethod(plan);
    return commarea -> {
      byte[] record = Arrays.copyOf(commarea, plan.settings.number("size"));
      method.call(record);
      return Arrays.copyOf(record, commarea.length);
    };
  }

  private static String answer(Port port, String hex) throws ReflectiveOperationException {
    byte[] commarea = new byte[hex.length() / 2];
    for (int at = 0; at < commarea.length; at++) {
      commarea[at] = (byte) (Character.digit(hex.charAt(2 * at), 16) << 4 | Character.digit(hex.charAt(2 * at + 1), 16));
    }
    StringBuilder reply = new StringBuilder("{\"bytes\":\"");
    try {
      for (byte one : port.call(commarea)) {
        reply.append(Character.forDigit(one >> 4 & 15, 16)).append(Character.forDigit(one & 15, 16));
      }
    } catch (InvocationTargetException thrown) {
      if (thrown.getCause() instanceof Error) throw (Error) thrown.getCause();
      thrown.getCause().printStackTrace();
      return "{\"abend\":true}";
    }
    return reply.append("\"}").toString();
  }

  public static void main(String[] args) throws Throwable {
    try {
      CallPlan plan = new CallPlan(args);
      Port bytes = onBytes(plan.settings.text("method"));
      Port port = bytes != null ? bytes : onObject(plan);
      BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
      for (String line; (line = requests.readLine()) != null; ) {
        System.out.println("\n" + answer(port, line.substring(line.indexOf(' ') + 1)));
      }
    } catch (InvocationTargetException thrown) {
      throw thrown.getCause();
    } catch (Note misfit) {
      System.err.println("\nThe method does not fit: " + misfit.getMessage());
      System.exit(1);
    }
  }
}
