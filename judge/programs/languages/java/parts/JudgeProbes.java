
/** Does for Java what probes.h does for C. It is appended to the student's file. */
final class JudgeProbes {
    private static final long[] counts = new long[@PLACES@ + 1];
    private static final boolean[] seen = new boolean[@PLACES@ + 1];
    private static final int[] settings = new int[5];
    private static final long start = java.lang.System.nanoTime();
    private static long steps;
    private static boolean isSecondHalf;

    static {
        java.lang.String[] words = java.lang.System.getenv("JUDGE_PROBES").split(" ");
        for (int index = 0; index < settings.length; ++index) settings[index] = java.lang.Integer.parseInt(words[index]);
    }

    private static void report(int place, long count) {
        java.lang.System.err.println(new StringBuilder("\njudge-probe ").append(place).append(' ').append(count));
    }

    private static void checkTime() {
        long spent = (java.lang.System.nanoTime() - start) / 1000000;
        if (!isSecondHalf && spent * 2 > settings[0]) {
            isSecondHalf = true;
            java.util.Arrays.fill(counts, 0);
        } else if (spent > settings[0]) {
            for (int place = 0; place < counts.length; ++place) {
                if (counts[place] > 0) report(place, counts[place]);
            }
            java.lang.Runtime.getRuntime().halt(1);
        }
    }

    static boolean at(int place) {
        if (!seen[place] && settings[1] < 0) report(place, 0);
        seen[place] = true;
        ++counts[place];
        if (++steps % 512 == 0) checkTime();
        return place == settings[1] || place == settings[3];
    }

    static boolean is(int variant) {
        return variant == settings[2] || variant == settings[4];
    }
}
