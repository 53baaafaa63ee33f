@PACKAGE@
import java.util.*;

/** Makes the one call that standard input names. */
final class JudgeCalls {
@PRELUDE@
    public static void main(String[] arguments) throws Throwable {
        JudgeRuntime judgeRuntime = new JudgeRuntime();
@CALLS@
    }
}
