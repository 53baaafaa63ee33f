from collections import deque

State = tuple[int, int]

first, second, wanted = map(int, input().split())
paths: dict[State, list[str]] = {(0, 0): []}
queue = deque(paths)
while queue and wanted not in queue[0]:
    a, b = queue.popleft()
    forth, back = min(a, second - b), min(b, first - a)
    moves = {"FILL(1)": (first, b), "FILL(2)": (a, second), "DROP(1)": (0, b), "DROP(2)": (a, 0),
             "POUR(1,2)": (a - forth, b + forth), "POUR(2,1)": (a + back, b - back)}
    for move, state in moves.items():
        if state not in paths:
            paths[state] = paths[a, b] + [move]
            queue.append(state)
print("\n".join([str(len(paths[queue[0]])), *paths[queue[0]]]) if queue else "impossible")
