package lockstep;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.jar.JarFile;

/** The port's classes, read once and defined anew whenever a case may have left something in their static fields. */
final class PortClasses {
    final String mainClass;
    private final URLClassLoader files;
    private final Map<String, byte[]> read = new ConcurrentHashMap<>();
    /** DriverManager keeps the first JDBC driver that it meets, so every case must see that same class. */
    private final URLClassLoader driver;
    private volatile Loader loader;
    /** Holds the classes of frameworks, once a run has shown that the port loads many. Until then, null. */
    private volatile Loader frameworks;
    private final Set<String> frameworkClasses = ConcurrentHashMap.newKeySet();
    /** A class of a framework has been linked to one of the port's own, and so cannot outlast it. */
    private volatile boolean areLinked;

    PortClasses(String mainClass, String classPath, String probed) throws IOException {
        String[] entries = classPath.split(File.pathSeparator);
        List<URL> urls = new ArrayList<>();
        if (!probed.isEmpty()) {
            urls.add(new File(probed).toURI().toURL());
        }
        for (String entry : entries) {
            urls.add(new File(entry).toURI().toURL());
        }
        files = new URLClassLoader(urls.toArray(new URL[0]), null);
        driver = new DriverLoader(files.getURLs());
        if (mainClass.isEmpty()) {
            try (JarFile jar = new JarFile(entries[0])) {
                mainClass = jar.getManifest().getMainAttributes().getValue("Main-Class");
            }
        }
        this.mainClass = mainClass;
    }

    /** Classes that are kept carry their static state on, as they would in a server that runs batch after batch. */
    ClassLoader loaderForNextCase(boolean keepsClasses) {
        boolean usesFrameworks = frameworkClasses.size() >= Frameworks.LEAST_CLASSES;
        boolean isUnfit = frameworks == null || areLinked || Frameworks.holdData(frameworks.defined);
        if (usesFrameworks && isUnfit && (loader == null || !keepsClasses)) {
            frameworks = new Loader();
            areLinked = false;
            loader = null;
        }
        if (loader == null || Redirects.usesDescriptors || !(keepsClasses || StaticState.isConstant(loader.defined))) {
            loader = new Loader();
        }
        return loader;
    }

    boolean keepsFrameworks() {
        return frameworks != null;
    }

    /** The next case gets classes that are initialised anew. */
    void discardLoader() {
        loader = null;
        frameworks = null;
    }

    private byte[] bytesOf(String name) throws ClassNotFoundException {
        byte[] bytes = read.get(name);
        if (bytes != null) {
            return bytes;
        }
        String path = name.replace('.', '/') + ".class";
        try (InputStream stream = files.getResourceAsStream(path)) {
            if (stream == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] original = stream.readAllBytes();
            Handover.beforeDefining(original);
            bytes = Redirects.rewrite(original);
            if (Frameworks.has(name, mainClass) && files.findResource(path).getProtocol().equals("jar")) {
                frameworkClasses.add(name);
            }
        } catch (IOException error) {
            throw new ClassNotFoundException(name, error);
        }
        read.put(name, bytes);
        return bytes;
    }

    private final class Loader extends ClassLoader {
        final List<Class<?>> defined = new CopyOnWriteArrayList<>();

        Loader() {
            super(ClassLoader.getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals(Redirects.class.getName())) {
                return Redirects.class;
            }
            if (name.equals(Probes.class.getName())) {
                return Probes.class;
            }
            if (name.startsWith("org.postgresql.")) {
                Handover.noteState();
                return driver.loadClass(name);
            }
            byte[] bytes = bytesOf(name);
            Loader shared = frameworks;
            if (shared != null && (this == shared) != frameworkClasses.contains(name)) {
                areLinked |= this == shared;
                return (this == shared ? loader : shared).loadClass(name);
            }
            PortRun.beforeDefining();
            Class<?> type = defineClass(name, bytes, 0, bytes.length);
            defined.add(type);
            return type;
        }

        @Override
        protected URL findResource(String name) {
            return files.findResource(name);
        }

        @Override
        protected Enumeration<URL> findResources(String name) throws IOException {
            return files.findResources(name);
        }
    }
}
