// Has the JVM verify every class of the given jars without running any, and prints how many there were.
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

public class Verify {
    public static void main(String[] jars) throws Exception {
        int count = 0;
        for (String name : jars) {
            try (JarFile jar = new JarFile(name);
                 URLClassLoader loader = new URLClassLoader(new URL[] {Path.of(name).toUri().toURL()})) {
                for (JarEntry entry : Collections.list(jar.entries())) {
                    if (entry.getName().endsWith(".class")) {
                        // Asking for a class's methods links it, and linking verifies it.
                        loader.loadClass(entry.getName().replaceFirst("\\.class$", "")).getDeclaredMethods();
                        count++;
                    }
                }
            } catch (LinkageError error) {
                System.out.println(name + ": " + error);
            }
        }
        System.out.println(count);
    }
}
