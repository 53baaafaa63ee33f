@PACKAGE@
import java.util.*;

/** Makes the one call that standard input names. */
final class JudgeCalls {
@PRELUDE@
@CALLS@

    public static void main(String[] arguments) throws Throwable {
        JudgeRuntime judgeRuntime = new JudgeRuntime();
        judgeRuntime.report("value", JudgeRuntime.textOf(judgeCall(judgeRuntime.key)));
    }
}
