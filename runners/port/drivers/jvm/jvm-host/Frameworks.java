package lockstep;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;

/**
 * The libraries whose classes may stay loaded from case to case. Loading them is most of what a framework's start costs.
 * They are known by name: their static fields hold caches and settings, where another library's may hold the port's data.
 */
final class Frameworks {
    private static final List<String> PACKAGES = List.of(
            "org.springframework.", "org.aopalliance.", "org.aspectj.", "net.sf.cglib.", "org.objenesis.",
            "org.objectweb.asm.", "net.bytebuddy.", "javassist.", "jakarta.", "javax.", "org.hibernate.", "org.jboss.",
            "org.antlr.", "antlr.", "org.dom4j.", "org.glassfish.", "com.sun.istack.", "com.sun.xml.", "io.smallrye.",
            "org.mybatis.", "org.apache.ibatis.", "com.zaxxer.hikari.", "org.h2.", "org.flywaydb.", "liquibase.",
            "com.fasterxml.", "tools.jackson.", "com.google.gson.", "com.google.common.", "com.google.inject.",
            "org.yaml.", "org.slf4j.", "ch.qos.logback.", "org.apache.logging.", "org.apache.log4j.",
            "org.apache.activemq.", "org.fusesource.",
            "org.apache.commons.", "org.apache.el.", "org.apache.tomcat.", "org.apache.catalina.", "org.apache.juli.",
            "io.micrometer.", "org.HdrHistogram.", "org.LatencyUtils.", "reactor.", "org.reactivestreams.", "kotlin.");
    /** Fewer classes than this are loaded so quickly that nothing is kept. */
    static final int LEAST_CLASSES = 300;
    private static final int MOST_THREADS = 64;

    private Frameworks() {}

    /** A port may itself lie in one of the packages. */
    static boolean has(String className, String mainClass) {
        for (String name : PACKAGES) {
            if (className.startsWith(name)) {
                String own = mainClass.substring(0, mainClass.lastIndexOf('.') + 1);
                return !(own.startsWith(name) && className.startsWith(own));
            }
        }
        return false;
    }

    /** H2 keeps a database that is not closed, with all its rows, in a static map. */
    static boolean holdData(List<Class<?>> loaded) {
        return loaded.stream().anyMatch(type -> type.getName().equals("org.h2.engine.Engine") && !hasOnlyEmptyMaps(type));
    }

    private static boolean hasOnlyEmptyMaps(Class<?> type) {
        int empty = 0;
        try {
            for (Field field : type.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) && Map.class.isAssignableFrom(field.getType())) {
                    field.setAccessible(true);
                    if (!((Map<?, ?>) field.get(null)).isEmpty()) {
                        return false;
                    }
                    empty++;
                }
            }
        } catch (ReflectiveOperationException | RuntimeException | LinkageError unreadable) {
            return false;
        }
        return empty > 0;
    }

    /** A context that is never closed keeps its threads and its memory. A new JVM must come before either runs out. */
    static boolean haveLeftTooMuch() {
        Runtime runtime = Runtime.getRuntime();
        if (runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() / 2) {
            System.gc();
            if (runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() / 3) {
                return true;
            }
        }
        return Thread.activeCount() > MOST_THREADS;
    }
}
