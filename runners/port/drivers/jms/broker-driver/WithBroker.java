package lockstep.broker;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs a port's main class with the queues of its case in a broker, and leaves them in their files at the end. */
public final class WithBroker {
    /** Port and broker may have different releases of ActiveMQ, so the broker's classes have a loader of their own. */
    private static final class BrokerLoader extends URLClassLoader {
        BrokerLoader(URL[] libraries) {
            super(Broker.THREAD, libraries, ClassLoader.getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (!name.startsWith("lockstep.broker.")) {
                return super.findClass(name);
            }
            try (InputStream stream = WithBroker.class.getResourceAsStream("/" + name.replace('.', '/') + ".class")) {
                byte[] bytes = stream.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException error) {
                throw new ClassNotFoundException(name, error);
            }
        }
    }

    private WithBroker() {}

    /** A JVM that runs many cases loads this class anew for each. The broker stays, and is found by its thread. */
    private static ClassLoader brokerLoader() throws IOException {
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getName().equals(Broker.THREAD)) {
                return thread.getContextClassLoader();
            }
        }
        List<URL> libraries = new ArrayList<>();
        for (String path : System.getProperty("lockstep.broker.libraries").split(" ")) {
            libraries.add(new File(path).toURI().toURL());
        }
        return new BrokerLoader(libraries.toArray(new URL[0]));
    }

    private static void beginCase(String queues) throws IOException, ReflectiveOperationException {
        ClassLoader own = Thread.currentThread().getContextClassLoader();
        ClassLoader loader = brokerLoader();
        Runnable exit = () -> System.exit(0);
        // ActiveMQ would ask the network for the name of this machine.
        System.setProperty("activemq.idgenerator.hostname", "localhost");
        Thread.currentThread().setContextClassLoader(loader);
        try {
            Method begin = loader.loadClass("lockstep.broker.Broker").getMethod("begin", String.class, Map.class, Runnable.class);
            String url = (String) begin.invoke(null, queues, System.getenv(), exit);
            for (String name : List.of("jms.url", "spring.activemq.broker-url", "org.apache.activemq.BROKER_BIND_URL")) {
                System.setProperty(name, url);
            }
        } finally {
            Thread.currentThread().setContextClassLoader(own);
        }
    }

    public static void main(String[] arguments) throws Throwable {
        String queues = System.getProperty("lockstep.broker.queues");
        try {
            if (!queues.isEmpty()) {
                beginCase(queues);
            }
            Method main = Class.forName(System.getProperty("lockstep.broker.main")).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) arguments);
        } catch (InvocationTargetException error) {
            throw error.getCause();
        }
    }
}
