// Tries every sequence, shorter ones first, and remembers no state.
#include <cstdio>
#include <numeric>

const char* names[] = {"FILL(1)", "FILL(2)", "DROP(1)", "DROP(2)", "POUR(1,2)", "POUR(2,1)"};
int A, B, C, chosen[300];

bool search(int a, int b, int done, int length) {
    if (done == length) return a == C || b == C;
    int right = a < B - b ? a : B - b, left = b < A - a ? b : A - a;
    int next[6][2] = {{A, b}, {a, B}, {0, b}, {a, 0}, {a - right, b + right}, {a + left, b - left}};
    for (int operation = 0; operation < 6; operation++) {
        int x = next[operation][0], y = next[operation][1];
        if ((x == a && y == b) || x + y == 0 || x + y == A + B) continue;
        if (done > 0 && (x == 0 || x == A) && (y == 0 || y == B)) continue;
        chosen[done] = operation;
        if (search(x, y, done + 1, length)) return true;
    }
    return false;
}

int main() {
    scanf("%d %d %d", &A, &B, &C);
    if (C % std::gcd(A, B) != 0) return puts("impossible"), 0;
    int length = 1;
    while (!search(0, 0, 0, length)) length++;
    printf("%d\n", length);
    for (int step = 0; step < length; step++) puts(names[chosen[step]]);
}
