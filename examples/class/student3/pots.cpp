#include <cstdio>

const char* names[] = {"FILL(1)", "FILL(2)", "DROP(1)", "DROP(2)", "POUR(1,2)", "POUR(2,1)"};
struct Node { int a, b, parent, operation; };
Node nodes[20000];
bool seen[101][101];
int A, B, C;

void print(int at) {
    if (at == 0) return;
    print(nodes[at].parent);
    puts(names[nodes[at].operation]);
}

int main() {
    scanf("%d %d %d", &A, &B, &C);
    int size = 1;
    seen[0][0] = true;
    for (int at = 0; at < size; at++) {
        int a = nodes[at].a, b = nodes[at].b;
        if (a == C) {
            int steps = 0;
            for (int back = at; back != 0; back = nodes[back].parent) steps++;
            printf("%d\n", steps);
            print(at);
            return 0;
        }
        int right = a < B - b ? a : B - b, left = b < A - a ? b : A - a;
        int next[6][2] = {{A, b}, {a, B}, {0, b}, {a, 0}, {a - right, b + right}, {a + left, b - left}};
        for (int operation = 0; operation < 6; operation++) {
            int x = next[operation][0], y = next[operation][1];
            if (seen[x][y]) continue;
            seen[x][y] = true;
            nodes[size++] = {x, y, at, operation};
        }
    }
    puts("impossible");
}
