// Dijkstra's algorithm without a heap: it scans the whole map for each next cell.
#include <cstdio>

int dr[] = {1, -1, 0, 0}, dc[] = {0, 0, 1, -1};
const int INF = 1000000000;
char map[305][305];
int turns[305][305], m, n;

int search() {
    while (true) {
        int best = INF, y = 0, x = 0;
        for (int r = 0; r < m; r++)
            for (int c = 0; c < n; c++)
                if (map[r][c] != 'S' && map[r][c] != 'R' && turns[r][c] < best) best = turns[r][c], y = r, x = c;
        if (best == INF) return -1;
        if (map[y][x] == 'T') return best;
        map[y][x] = 'S';
        for (int side = 0; side < 4; side++) {
            int r = y + dr[side], c = x + dc[side];
            if (r < 0 || r >= m || c < 0 || c >= n) continue;
            int time = best + (map[r][c] == 'B' ? 2 : 1);
            if (time < turns[r][c]) turns[r][c] = time;
        }
    }
}

int main() {
    while (scanf("%d %d", &m, &n) == 2 && m != 0) {
        for (int r = 0; r < m; r++) {
            scanf("%s", map[r]);
            for (int c = 0; c < n; c++) turns[r][c] = map[r][c] == 'Y' ? 0 : INF;
        }
        printf("%d\n", search());
    }
}
