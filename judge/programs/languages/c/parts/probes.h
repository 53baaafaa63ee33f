/* Counts how often a program passes each place, and says which of its variants are to run.
 *
 * JUDGE_PROBES holds the milliseconds that it may take, and two pairs of a place and its variant. Standard error gets
 * each place when it is first reached. When time is up, it gets the counts of the second half of that time. */
#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static long judge_counts[@PLACES@ + 1];
static char judge_seen[@PLACES@ + 1];
static long judge_steps;
static int judge_is_second_half;
static int judge_milliseconds, judge_places[2], judge_variants[2];

static void judge_check_time(void) {
    const long spent = (long)(clock() / (CLOCKS_PER_SEC / 1000));
    int place;
    if (!judge_is_second_half && spent * 2 > judge_milliseconds) {
        judge_is_second_half = 1;
        for (place = 0; place <= @PLACES@; ++place) judge_counts[place] = 0;
    } else if (spent > judge_milliseconds) {
        for (place = 0; place <= @PLACES@; ++place) {
            if (judge_counts[place] > 0) fprintf(stderr, "\njudge-probe %d %ld\n", place, judge_counts[place]);
        }
        _exit(1);
    }
}

int judge_at(int place) {
    if (judge_steps == 0) {
        sscanf(getenv("JUDGE_PROBES"), "%d %d %d %d %d", &judge_milliseconds, &judge_places[0], &judge_variants[0],
               &judge_places[1], &judge_variants[1]);
    }
    if (!judge_seen[place] && judge_places[0] < 0) fprintf(stderr, "\njudge-probe %d 0\n", place);
    judge_seen[place] = 1;
    ++judge_counts[place];
    if (++judge_steps % 512 == 0) judge_check_time();
    return place == judge_places[0] || place == judge_places[1];
}

int judge_is(int variant) {
    return variant == judge_variants[0] || variant == judge_variants[1];
}
