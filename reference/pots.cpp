// Pots: breadth-first search over the contents of the two pots.
//
// Every operation costs the same, so the search meets states in order of distance, and the first one with
// C litres is the nearest. Each state remembers how it was reached, which gives the sequence backwards.
#include <algorithm>
#include <iostream>
#include <optional>
#include <queue>
#include <vector>

namespace {

struct State {
    int first;
    int second;
};

struct Move {
    const char* name;
    State result;
};

struct Arrival {
    State previous;
    const char* operation;
};

using Sequence = std::vector<const char*>;

std::vector<Move> moves_from(State now, State full) {
    const int to_second = std::min(now.first, full.second - now.second);
    const int to_first = std::min(now.second, full.first - now.first);
    return {{"FILL(1)", {full.first, now.second}},
            {"FILL(2)", {now.first, full.second}},
            {"DROP(1)", {0, now.second}},
            {"DROP(2)", {now.first, 0}},
            {"POUR(1,2)", {now.first - to_second, now.second + to_second}},
            {"POUR(2,1)", {now.first + to_first, now.second - to_first}}};
}

std::optional<Sequence> shortest_sequence(State full, int wanted) {
    // No operation is recorded for the start, nor for a state that has not been reached.
    std::vector<std::vector<Arrival>> arrival(full.first + 1, std::vector<Arrival>(full.second + 1));
    std::queue<State> frontier;
    frontier.push({0, 0});
    while (!frontier.empty()) {
        State now = frontier.front();
        frontier.pop();
        if (now.first == wanted || now.second == wanted) {
            Sequence sequence;
            while (arrival[now.first][now.second].operation != nullptr) {
                sequence.push_back(arrival[now.first][now.second].operation);
                now = arrival[now.first][now.second].previous;
            }
            std::ranges::reverse(sequence);
            return sequence;
        }
        for (const auto& [name, next] : moves_from(now, full)) {
            const bool is_start = next.first == 0 && next.second == 0;
            if (is_start || arrival[next.first][next.second].operation != nullptr) continue;
            arrival[next.first][next.second] = {now, name};
            frontier.push(next);
        }
    }
    return std::nullopt;
}

}  // namespace

int main() {
    State full{};
    int wanted = 0;
    std::cin >> full.first >> full.second >> wanted;
    const auto sequence = shortest_sequence(full, wanted);
    if (!sequence) {
        std::cout << "impossible\n";
        return 0;
    }
    std::cout << sequence->size() << '\n';
    for (const char* operation : *sequence) std::cout << operation << '\n';
    return 0;
}
