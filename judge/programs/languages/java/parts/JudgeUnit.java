@PACKAGE@
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Runs the one JUnit 4 or 5 case that standard input names, as CLASS.METHOD. */
final class JudgeUnit {
    private static boolean isNamed(TestDescriptor descriptor, String test) {
        Object source = descriptor.getSource().orElse(null);
        if (!(source instanceof MethodSource)) return false;
        MethodSource method = (MethodSource) source;
        String name = method.getClassName().replace('$', '.') + "." + method.getMethodName();
        return ("." + name.replaceFirst("\\[.*", "")).endsWith("." + test);
    }

    public static void main(String[] arguments) throws Throwable {
        JudgeRuntime judgeRuntime = new JudgeRuntime();
        PostDiscoveryFilter filter = descriptor -> FilterResult.includedIf(isNamed(descriptor, judgeRuntime.test));
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create().execute(LauncherDiscoveryRequestBuilder.request()
            .selectors(DiscoverySelectors.selectClass("@TEST_CLASS@")).filters(filter).build(), listener);
        TestExecutionSummary summary = listener.getSummary();
        for (TestExecutionSummary.Failure failure : summary.getFailures()) {
            Throwable error = failure.getException();
            if (error instanceof NoClassDefFoundError && error.getCause() instanceof ClassNotFoundException) {
                judgeRuntime.report("broken", "a library is missing: " + error.getCause().getMessage());
            }
            if (error instanceof AssertionError && error.getMessage() != null) {
                judgeRuntime.report("failed", error.getMessage());
            }
            if (!(error instanceof AssertionError)) error.printStackTrace();
            judgeRuntime.report(error instanceof AssertionError ? "failed" : "raised", error.toString());
        }
        if (summary.getTestsFoundCount() == 0) judgeRuntime.report("broken", "JUnit has no such case");
        boolean isWhole = summary.getTestsSucceededCount() == summary.getTestsFoundCount();
        judgeRuntime.report(isWhole ? "passed" : "failed", isWhole ? "" : "the test was skipped");
    }
}
