// Writes NullCat files that call every public method and constructor of the classes in some packages of java.base.
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

public class CallEverything {
    static String spell(Class<?> type) {
        if (type.isArray()) {
            return "Array<" + spell(type.getComponentType()) + ">";
        }
        String name = type.getCanonicalName();
        return type.isPrimitive() ? Character.toUpperCase(name.charAt(0)) + name.substring(1) : name;
    }

    static boolean isPublic(Class<?> type) {
        if (type.isArray()) {
            return isPublic(type.getComponentType());
        }
        Class<?> outer = type.getDeclaringClass();
        return Modifier.isPublic(type.getModifiers()) && (outer == null || isPublic(outer));
    }

    static String function(int number, Class<?> owner, Executable member) {
        List<String> parameters = new ArrayList<>(List.of("it: " + spell(owner)));
        List<String> arguments = new ArrayList<>();
        for (int index = 0; index < member.getParameterCount(); index++) {
            Class<?> type = member.getParameterTypes()[index];
            if (!isPublic(type)) {
                return "";
            }
            parameters.add("a" + index + ": " + spell(type));
            arguments.add("a" + index);
        }
        String callee = member instanceof Constructor ? "new " + spell(owner) : "it." + member.getName();
        String call = callee + "(" + String.join(", ", arguments) + ")";
        boolean isVoid = member instanceof Method method && method.getReturnType() == void.class;
        String body = isVoid ? call : "val result = " + call + "; if (it == null) { println result }";
        return "fn f" + number + "(" + String.join(", ", parameters) + ") { " + body + " }\n";
    }

    public static void main(String[] packages) throws Exception {
        int number = 0;
        for (String folder : packages) {
            for (Path file : Files.list(Path.of(URI.create("jrt:/java.base/" + folder))).sorted().toList()) {
                String name = (folder + "/" + file.getFileName()).replace('/', '.');
                boolean isClass = name.endsWith(".class");
                Class<?> owner = isClass ? Class.forName(name.replace(".class", ""), false, null) : null;
                if (owner == null || !isPublic(owner) || owner.getCanonicalName() == null) {
                    continue;
                }
                List<Executable> members = new ArrayList<>(List.of(owner.getDeclaredMethods()));
                if (!Modifier.isAbstract(owner.getModifiers())) {
                    members.addAll(List.of(owner.getConstructors()));
                }
                StringBuilder text = new StringBuilder();
                for (Executable member : members) {
                    if (Modifier.isPublic(member.getModifiers()) && !member.isSynthetic()) {
                        text.append(function(number++, owner, member));
                    }
                }
                Files.writeString(Path.of(owner.getName().replaceAll("\\W", "_") + ".sb"), text);
            }
        }
    }
}
