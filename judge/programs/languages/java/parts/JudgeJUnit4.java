import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Starts JUnit 4 on the classes that its arguments name, and listens to it. */
final class JudgeJUnit4 extends RunListener {
    private final JudgeReport report;
    private final Set<String> written = new HashSet<>();

    private JudgeJUnit4(JudgeReport report) {
        this.report = report;
    }

    private static String idOf(Description test) {
        return test.getClassName() + "#" + (test.getMethodName() == null ? "" : test.getMethodName());
    }

    private static Map<String, Object> headingOf(Description test) {
        Map<String, Object> record = JudgeReport.heading(idOf(test), test.getClassName(),
            String.valueOf(test.getMethodName()), test.getAnnotations().toArray(new Annotation[0]));
        record.put("is_container", test.getMethodName() == null);
        return record;
    }

    @Override
    public void testFailure(Failure failure) {
        Description test = failure.getDescription();
        if (written.add(idOf(test))) report.writeFailure(headingOf(test), failure.getException());
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        Description test = failure.getDescription();
        if (written.add(idOf(test))) report.write(headingOf(test), "skipped");
    }

    @Override
    public void testIgnored(Description test) {
        if (test.getMethodName() != null && written.add(idOf(test))) report.write(headingOf(test), "disabled");
    }

    @Override
    public void testFinished(Description test) {
        if (written.add(idOf(test))) report.write(headingOf(test), "passed");
    }

    private static boolean holdsCases(Class<?> type) {
        if (Modifier.isAbstract(type.getModifiers())) return false;
        for (Method method : type.getMethods()) {
            if (method.isAnnotationPresent(org.junit.Test.class)) return true;
        }
        return type.isAnnotationPresent(RunWith.class) || junit.framework.TestCase.class.isAssignableFrom(type);
    }

    private void visit(Request request, Description test) {
        if (test.getMethodName() == null) {
            for (Description child : test.getChildren()) visit(request, child);
        } else if (report.onlyLists && written.add(idOf(test))) {
            report.write(headingOf(test), test.getAnnotation(org.junit.Ignore.class) == null ? "listed" : "disabled");
        } else if (idOf(test).equals(report.onlyCase) && !written.contains(idOf(test))) {
            run(request.filterWith(test));
        }
    }

    private void run(Request request) {
        JUnitCore core = new JUnitCore();
        core.addListener(this);
        core.run(request);
    }

    public static void main(String[] classNames) throws Throwable {
        JudgeReport report = new JudgeReport();
        JudgeJUnit4 listener = new JudgeJUnit4(report);
        for (Class<?> type : JudgeReport.classesNamed(classNames)) {
            if (!holdsCases(type)) continue;
            Request request = Request.aClass(type);
            boolean isWhole = report.onlyCase == null || type.getName().contains(report.mark);
            if (isWhole && !report.onlyLists) {
                listener.run(request);
            } else {
                listener.visit(request, request.getRunner().getDescription());
            }
        }
        report.end();
    }
}
