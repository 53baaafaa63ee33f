import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes down how each case of JUnit ended, as judge/problems/kinds/case_reports.cpp reads it. */
final class JudgeReport {
    final String onlyCase = System.getenv("JUDGE_CASE");
    final String mark = System.getenv("JUDGE_MARK");
    final boolean onlyLists = System.getenv("JUDGE_LIST") != null;
    private final PrintStream file;
    private final String token;

    /** Make this before any class of the student's is loaded. */
    JudgeReport() throws IOException {
        token = new BufferedReader(new InputStreamReader(System.in)).readLine();
        new java.io.FileInputStream(java.io.FileDescriptor.in).close();
        System.setIn(new java.io.ByteArrayInputStream(new byte[0]));
        file = new PrintStream(new FileOutputStream(System.getenv("JUDGE_REPORT")), true, "UTF-8");
        // Maven and Gradle turn these on too.
        ClassLoader.getSystemClassLoader().setDefaultAssertionStatus(true);
    }

    /** The named classes, and the static ones inside them. */
    static List<Class<?>> classesNamed(String[] names) throws ClassNotFoundException {
        List<Class<?>> classes = new ArrayList<>();
        for (String name : names) classes.add(Class.forName(name, false, ClassLoader.getSystemClassLoader()));
        for (int next = 0; next < classes.size(); ++next) {
            for (Class<?> inner : classes.get(next).getDeclaredClasses()) {
                if (java.lang.reflect.Modifier.isStatic(inner.getModifiers())) classes.add(inner);
            }
        }
        return classes;
    }

    static Map<String, Object> heading(String id, String className, String method, Annotation[] annotations) {
        Map<String, Object> record = new LinkedHashMap<>();
        int start = Math.max(className.lastIndexOf('.'), className.lastIndexOf('$')) + 1;
        record.put("id", id);
        record.put("name", className.substring(start) + "." + method);
        record.put("file", className.substring(className.lastIndexOf('.') + 1).split("\\$")[0] + ".java");
        for (Annotation annotation : annotations) {
            if (annotation.annotationType().getSimpleName().equals("GradedTest")) addMarks(annotation, record);
        }
        return record;
    }

    private static void addMarks(Annotation graded, Map<String, Object> record) {
        Map<String, String> keys =
            Map.of("max_score", "weight", "points", "weight", "name", "title", "visibility", "visibility");
        for (Method element : graded.annotationType().getDeclaredMethods()) {
            if (!keys.containsKey(element.getName())) continue;
            try {
                element.setAccessible(true);
                Object value = element.invoke(graded);
                boolean isUnnamed = element.getName().equals("name") && value.equals(element.getDefaultValue());
                if (!isUnnamed) record.put(keys.get(element.getName()), value);
            } catch (ReflectiveOperationException error) {
                throw new IllegalStateException(error);
            }
        }
    }

    void write(Map<String, Object> record, String status) {
        record.put("status", status);
        StringBuilder line = new StringBuilder(token);
        String separator = "{";
        for (Map.Entry<String, Object> field : record.entrySet()) {
            Object value = field.getValue();
            line.append(separator).append(quoted(field.getKey())).append(':');
            line.append(value instanceof Number || value instanceof Boolean ? value : quoted(value.toString()));
            separator = ",";
        }
        file.println(line.append('}'));
    }

    void writeFailure(Map<String, Object> record, Throwable error) {
        Throwable cause = error instanceof ExceptionInInitializerError ? error.getCause() : error;
        StringBuilder trace = new StringBuilder();
        for (StackTraceElement frame : cause.getStackTrace()) {
            boolean isLibrary = frame.getModuleName() != null || frame.getClassName().startsWith("Judge")
                || frame.getClassName().matches("(org\\.(junit|assertj|hamcrest|opentest4j)|junit|jdk)\\..*");
            if (!isLibrary && trace.length() < 700) trace.append("at ").append(frame).append('\n');
        }
        record.put("trace", trace);
        boolean isAssertion = cause instanceof AssertionError;
        String said = cause.getMessage() == null ? "an assertion failed" : cause.getMessage().trim();
        record.put("message", isAssertion ? said : cause.toString());
        if (cause instanceof NoClassDefFoundError && cause.getCause() instanceof ClassNotFoundException) {
            record.put("message", "a library is missing: " + cause.getCause().getMessage());
            write(record, "broken");
        } else {
            write(record, isAssertion ? "failed" : "raised");
        }
    }

    private static String quoted(String text) {
        StringBuilder result = new StringBuilder("\"");
        for (char letter : text.substring(0, Math.min(text.length(), 4000)).toCharArray()) {
            if (letter < ' ' || letter == '"' || letter == '\\') {
                result.append("\\u").append(Integer.toHexString(0x10000 + letter).substring(1));
            } else {
                result.append(letter);
            }
        }
        return result.append('"').toString();
    }

    /** A thread of the student's must not keep the run alive. */
    void end() {
        Runtime.getRuntime().halt(0);
    }
}
