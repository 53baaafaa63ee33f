/* Reads a test from standard input, and prints its outcome between two copies of the mark that came with it.
   This is C and C++ alike. As a system header, it is spared a course's warnings. */
#pragma GCC system_header

#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifndef __cplusplus
long syscall(long number, ...);
FILE* fdopen(int descriptor, const char* mode);
#endif

static char judge_mark[80];
static FILE* judge_channel;
char judge_key[80];

/* Runs before the student's own constructors, and leaves them nothing to read. */
__attribute__((constructor(101))) static void judge_read_test(void) {
    setvbuf(stdin, NULL, _IONBF, 0);
    if (scanf("%79s %79s", judge_mark, judge_key) != 2) abort();
    if (!freopen("/dev/null", "r", stdin)) abort();
    judge_channel = fdopen((int)syscall(SYS_dup, 1), "w");
}

void judge_report(const char* status, const char* text) {
    fflush(stdout);
    fprintf(judge_channel, "%s%s %s%s", judge_mark, status, text, judge_mark);
    fclose(judge_channel);
    exit(0);
}

__attribute__((weak)) int main(void) {
    return 1;
}
