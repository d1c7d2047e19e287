package lockstep;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/** Loads PostgreSQL's driver, and adds GatewaySockets to its default settings. */
final class DriverLoader extends URLClassLoader {
    private static final String DEFAULTS = "org/postgresql/driverconfig.properties";

    private static final class Settings extends URLStreamHandler {
        @Override
        protected URLConnection openConnection(URL url) {
            return new URLConnection(url) {
                @Override
                public void connect() {}

                @Override
                public InputStream getInputStream() {
                    String settings = "socketFactory=" + GatewaySockets.class.getName();
                    return new ByteArrayInputStream(settings.getBytes(StandardCharsets.US_ASCII));
                }
            };
        }
    }

    DriverLoader(URL[] classPath) {
        super(classPath, ClassLoader.getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        return name.equals(GatewaySockets.class.getName()) ? GatewaySockets.class : super.findClass(name);
    }

    @Override
    public Enumeration<URL> findResources(String name) throws IOException {
        List<URL> found = Collections.list(super.findResources(name));
        if (name.equals(DEFAULTS) && GatewaySockets.GATEWAY != null) {
            found.add(new URL(null, "lockstep:" + DEFAULTS, new Settings()));
        }
        return Collections.enumeration(found);
    }
}
