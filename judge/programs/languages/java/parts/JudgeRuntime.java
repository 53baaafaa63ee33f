@PACKAGE@
/** Reads a test from standard input, and prints its outcome between two copies of the mark that came with it. */
final class JudgeRuntime {
    private final java.io.PrintStream channel = System.out;
    private final String mark;
    final String key;

    /** Make this before any class of the student's is loaded. It leaves them nothing to read. */
    JudgeRuntime() throws java.io.IOException {
        String[] lines = new String(System.in.readAllBytes(), "UTF-8").split("\n", 3);
        mark = lines[0];
        key = lines[1];
        new java.io.FileInputStream(java.io.FileDescriptor.in).close();
        System.setIn(new java.io.ByteArrayInputStream(new byte[0]));
    }

    void report(String status, String text) {
        channel.print(mark + status + " " + text + mark);
        channel.flush();
        Runtime.getRuntime().halt(0);
    }

    static String textOf(Object value) {
        if (value instanceof CharSequence || value instanceof Character) {
            return "\"" + value.toString().replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
        }
        java.util.List<String> items = new java.util.ArrayList<>();
        if (value instanceof java.util.Map) {
            ((java.util.Map<?, ?>) value).forEach((name, item) -> items.add(textOf(name) + ": " + textOf(item)));
        } else if (value instanceof java.util.Collection) {
            for (Object item : (java.util.Collection<?>) value) items.add(textOf(item));
        } else if (value != null && value.getClass().isArray()) {
            for (int index = 0; index < java.lang.reflect.Array.getLength(value); ++index) {
                items.add(textOf(java.lang.reflect.Array.get(value, index)));
            }
        } else {
            return String.valueOf(value);
        }
        boolean isUnordered = value instanceof java.util.Map || value instanceof java.util.Set;
        return (isUnordered ? "{" : "[") + String.join(", ", items) + (isUnordered ? "}" : "]");
    }
}
