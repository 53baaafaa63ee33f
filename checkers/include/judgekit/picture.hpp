#pragma once

#include "judgekit/checker.hpp"

namespace judgekit {

/// An SVG drawing that grows to hold what is drawn. Colours are as in CSS.
class Picture {
public:
    void box(int x, int y, int width, int height, std::string_view fill, std::string_view outline = "none") {
        body_ += text("<path d='M", x, " ", y, "h", width, "v", height, "h", -width, "z' fill='", fill,
                      "' stroke='", outline, "'/>");
        reach(x + width, y + height);
    }

    /// `y` is the base line. Bytes outside printable ASCII become "?".
    void label(int x, int y, std::string_view words, std::string_view colour = "#111") {
        body_ += text("<text x='", x, "' y='", y, "' fill='", colour, "'>");
        for (const char letter : words) {
            body_ += letter == '<' || letter == '&' || letter == '>'
                         ? text("&#", int{letter}, ";")
                         : text(letter >= ' ' && letter <= '~' ? letter : '?');
        }
        body_ += "</text>";
        reach(x + (static_cast<int>(words.size()) * 29 / 4), y + 4);
    }

    /// Squares of side `size`, in the colours that `colour_of(character)` gives.
    template <class Colour>
    void grid(int x, int y, int size, const std::vector<std::string>& rows, Colour colour_of) {
        for (const auto& row : rows) {
            for (std::size_t begin = 0, end = 0; begin < row.size(); begin = end) {
                while (end < row.size() && row[end] == row[begin]) ++end;
                box(x + (static_cast<int>(begin) * size), y, static_cast<int>(end - begin) * size, size,
                    colour_of(row[begin]));
            }
            y += size;
        }
    }

    /// A cross on a square, which shows without colour too.
    void mark(int x, int y, int size) {
        body_ += text("<path d='M", x, " ", y, "h", size, "v", size, "h", -size, "zl", size, " ", size, "m0 ",
                      -size, "l", -size, " ", size, "' fill='none' stroke='#c00' stroke-width='2'/>");
        reach(x + size, y + size);
    }

    [[nodiscard]] bool empty() const { return body_.empty(); }

    [[nodiscard]] std::string svg() const {
        return text("<svg xmlns='http://www.w3.org/2000/svg' width='", width_ + 10, "' height='",
                    height_ + 10, "' font-family='monospace' font-size='12'>", body_, "</svg>\n");
    }

private:
    void reach(int x, int y) {
        width_ = x > width_ ? x : width_;
        height_ = y > height_ ? y : height_;
    }

    std::string body_;
    int width_ = 0;
    int height_ = 0;
};

/// The `main` of an output visualizer, called as a checker is. `draw(Streams&, Picture&)` may stop at a
/// failed read, and what it had drawn is kept. Students see the picture only with a test that they may see.
template <class Draw>
int run_visualizer(int argc, char** argv, Draw draw) {
    if (argc < 4) return 1;
    Picture picture;
    try {
        Streams streams(read_jury_file(argv[1]), read_jury_file(argv[2]), read_all(stdin));
        draw(streams, picture);
    } catch (const Rejection& rejection) {
        std::fprintf(stderr, "%s\n", rejection.message.c_str());
    }
    std::FILE* file = picture.empty() ? nullptr : std::fopen(text(argv[3], "/teamimage.svg").c_str(), "w");
    if (file == nullptr) return 1;
    std::fputs(picture.svg().c_str(), file);
    return std::fclose(file) == 0 ? 0 : 1;
}

}  // namespace judgekit
