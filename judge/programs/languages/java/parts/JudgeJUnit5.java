import java.lang.annotation.Annotation;
import java.util.Map;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Starts the JUnit Platform on the classes that its arguments name, and listens to it. */
final class JudgeJUnit5 implements TestExecutionListener {
    private final JudgeReport report;
    private TestPlan plan;

    private JudgeJUnit5(JudgeReport report) {
        this.report = report;
    }

    private MethodSource methodOf(TestIdentifier test) {
        Object source = test.getSource().orElse(null);
        return source instanceof MethodSource ? (MethodSource) source : null;
    }

    private Map<String, Object> headingOf(TestIdentifier test) {
        TestIdentifier owner = test;
        while (methodOf(owner) == null && plan.getParent(owner).isPresent()) owner = plan.getParent(owner).get();
        MethodSource method = methodOf(owner);
        if (method == null) return JudgeReport.heading(test.getUniqueId(), "", test.getDisplayName(), new Annotation[0]);
        // The numbers of its parameters, as in [#2].
        StringBuilder name = new StringBuilder(method.getMethodName());
        for (String part : test.getUniqueId().split("/")) {
            if (part.contains(":#")) name.append('[').append(part.substring(part.indexOf(":#") + 2));
        }
        return JudgeReport.heading(test.getUniqueId(), method.getClassName(), name.toString(),
            method.getJavaMethod().getAnnotations());
    }

    @Override
    public void testPlanExecutionStarted(TestPlan started) {
        plan = started;
    }

    /** A condition that calls a method may depend on the student. */
    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        String status = reason.contains("If(") ? "skipped" : "disabled";
        if (methodOf(test) != null) report.write(headingOf(test), status);
        for (TestIdentifier below : plan.getDescendants(test)) {
            if (methodOf(below) != null) report.write(headingOf(below), status);
        }
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        Map<String, Object> record = headingOf(test);
        record.put("is_container", !test.isTest());
        if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            report.writeFailure(record, result.getThrowable().get());
        } else if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            report.write(record, "skipped");
        } else if (test.isTest()) {
            report.write(record, "passed");
        }
    }

    private void list(TestIdentifier test, boolean isInDisabled) {
        Object source = test.getSource().orElse(null);
        java.lang.reflect.AnnotatedElement element = methodOf(test) == null ? null : methodOf(test).getJavaMethod();
        if (source instanceof org.junit.platform.engine.support.descriptor.ClassSource) {
            element = ((org.junit.platform.engine.support.descriptor.ClassSource) source).getJavaClass();
        }
        boolean isDisabled =
            isInDisabled || (element != null && element.isAnnotationPresent(org.junit.jupiter.api.Disabled.class));
        if (methodOf(test) != null) report.write(headingOf(test), isDisabled ? "disabled" : "listed");
        for (TestIdentifier child : plan.getChildren(test)) list(child, isDisabled);
    }

    public static void main(String[] classNames) throws Throwable {
        JudgeReport report = new JudgeReport();
        JudgeJUnit5 listener = new JudgeJUnit5(report);
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
        if (report.onlyCase != null) request.selectors(DiscoverySelectors.selectUniqueId(report.onlyCase));
        for (Class<?> type : JudgeReport.classesNamed(classNames)) {
            if (report.onlyCase == null || type.getName().contains(report.mark)) {
                request.selectors(DiscoverySelectors.selectClass(type));
            }
        }
        if (report.onlyLists) {
            listener.plan = LauncherFactory.create().discover(request.build());
            for (TestIdentifier engine : listener.plan.getRoots()) listener.list(engine, false);
        } else {
            LauncherFactory.create().execute(request.build(), listener);
        }
        report.end();
    }
}
