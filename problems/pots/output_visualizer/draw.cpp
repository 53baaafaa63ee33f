// Draws the pots after each operation of the output, and below them those of the answer.
#include <judgekit/picture.hpp>

namespace {

using judgekit::text;

constexpr int steps_in_row = 10;
constexpr int most_steps = 30;
constexpr int step_width = 78;
constexpr int row_height = 100;
constexpr int pot_height = 50;

struct Pot {
    int capacity;
    int litres = 0;
};

bool carry_out(const std::string& operation, Pot& first, Pot& second) {
    const auto pour = [](Pot& from, Pot& to) {
        const int moved = std::min(from.litres, to.capacity - to.litres);
        from.litres -= moved;
        to.litres += moved;
    };
    Pot& named = operation.find("(1") != std::string::npos ? first : second;
    if (operation == "FILL(1)" || operation == "FILL(2)") {
        named.litres = named.capacity;
    } else if (operation == "DROP(1)" || operation == "DROP(2)") {
        named.litres = 0;
    } else if (operation == "POUR(1,2)" || operation == "POUR(2,1)") {
        pour(named, &named == &first ? second : first);
    } else {
        return false;
    }
    return true;
}

void draw_pot(judgekit::Picture& picture, int x, int bottom, Pot pot, int largest) {
    const int height = std::max(2, pot_height * pot.capacity / largest);
    const int water = height * pot.litres / pot.capacity;
    picture.box(x, bottom - water, 26, water, "#5aa9e6");
    picture.box(x, bottom - height, 26, height, "none", "#333");
    picture.label(x + 4, bottom + 13, text(pot.litres));
}

/// Returns the height that it took.
int draw_sequence(judgekit::Picture& picture, int top, const std::string& title, judgekit::Reader& stream,
                  Pot first, Pot second, int wanted) {
    const std::string claim =
        stream.at_end() ? "nothing" : stream.read_word("the count", 1, 1000).substr(0, 20);
    int steps = 0;
    bool is_known = true;
    int x = 0;
    int y = top;
    for (; is_known && !stream.at_end(); ++steps) {
        std::string operation = stream.read_word("an operation", 1, 1000).substr(0, 10);
        for (char& letter : operation)
            letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
        is_known = carry_out(operation, first, second);
        // A long sequence shows its start and its last step.
        if (steps >= most_steps - 1 && is_known && !stream.at_end()) continue;
        const int place = std::min(steps, most_steps - 1);
        x = 10 + (place % steps_in_row * step_width);
        y = top + 40 + (place / steps_in_row * row_height);
        picture.label(x, y, steps == place ? operation : text("step ", steps + 1),
                      is_known ? "#111" : "#c00");
        draw_pot(picture, x, y + 8 + pot_height, first, std::max(first.capacity, second.capacity));
        draw_pot(picture, x + 32, y + 8 + pot_height, second, std::max(first.capacity, second.capacity));
    }
    const bool works = is_known && (first.litres == wanted || second.litres == wanted);
    if (steps > 0 && !works) picture.mark(x, y + 4, 58);
    const std::string ending =
        is_known ? text(works ? ", which end with " : ", which do not end with ", wanted, " litres")
                 : ", the last one unknown";
    picture.label(
        10, top + 18,
        text(title, " says ", claim, steps == 0 ? "" : text(" and lists ", steps, " operations", ending)));
    return steps == 0 ? 30 : y - top + row_height - 15;
}

}  // namespace

int main(int argc, char** argv) {
    return judgekit::run_visualizer(argc, argv, [](judgekit::Streams& streams, judgekit::Picture& picture) {
        const Pot first{streams.input.read_int("A", 1, 100)};
        const Pot second{streams.input.read_int("B", 1, 100)};
        const int wanted = streams.input.read_int("C", 1, 100);
        const int height = draw_sequence(picture, 0, "The output", streams.output, first, second, wanted);
        draw_sequence(picture, height, "A right answer", streams.answer, first, second, wanted);
    });
}
