#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <vector>

namespace judge {

using Choices = std::vector<std::uint64_t>;

/// The random choices that an input was made from, by a format or by a kit generator. 0 is the simplest.
struct Tape {
    /// A part that can go, such as an item of a list or a column of a grid.
    struct Cut {
        /// The position of the choice that counts such parts.
        std::size_t count_at = 0;
        /// The begin and end of each run of the part's choices.
        std::vector<std::pair<std::size_t, std::size_t>> spans;
    };

    Choices choices;
    std::vector<Cut> cuts;
};

/// How large an input should be.
struct InputScale {
    /// About the largest count.
    std::int64_t size = 1;
    /// Whether counts are as large as they may be.
    bool fills_up = false;
    /// Whether the other numbers stay near 0, as a brute force may need.
    bool has_small_values = false;
    /// Whether values may follow a trend, such as being all equal or sorted. A stored test must stay as it
    /// is, and so has none.
    bool has_trends = false;
};

/// Makes the choices for one input, at random or from an edited tape, and records them. The same seed gives
/// the same on every system.
class Chooser {
public:
    Chooser(std::uint64_t seed, InputScale scale);
    /// A choice that is missing is 0, and one that is too large is the largest.
    explicit Chooser(Choices script);

    /// These need `low <= high`.
    std::int64_t count(std::int64_t low, std::int64_t high);
    /// Often a tie, zero or an end of the range. The simplest is the one nearest to 0. Reals often are
    /// multiples of `unit`.
    std::int64_t value(std::int64_t low, std::int64_t high, std::int64_t unit = 1);
    /// Uniform, from 0 to `most`.
    std::uint64_t pick(std::uint64_t most);
    /// One of the vertices before this one, so that paths and stars come up too.
    std::uint64_t parent_of(std::uint64_t vertex);

    /// Often one of the pieces, if this input is one that uses them, and else empty.
    std::string_view piece_among(const std::vector<std::string>& pieces);
    /// The next count or value is this one or a step beside it, if its range allows.
    void prefer(std::int64_t value, bool may_step = false);

    [[nodiscard]] bool is_replaying() const { return script_.has_value(); }
    /// Forgets the latest choices, which led nowhere. The next ones are more varied.
    void go_back_to(std::size_t position);
    [[nodiscard]] const Choices& choices() const { return choices_; }

private:
    enum class Mood : std::uint8_t { Ties, Small, Extremes, Any, Mixed };
    enum class Trend : std::uint8_t { None, Equal, Narrow, Rising, Falling, Pieces };

    Chooser(std::uint64_t seed, InputScale scale, std::optional<Choices> script);

    std::uint64_t uniform(std::uint64_t most);
    std::uint64_t record(std::uint64_t drawn, std::uint64_t most);
    std::int64_t draw_value(std::int64_t low, std::int64_t high, std::int64_t unit);

    std::optional<std::int64_t> take_preferred(std::int64_t low, std::int64_t high);
    std::int64_t follow_trend(std::int64_t low, std::int64_t high);

    std::mt19937_64 random_;
    InputScale scale_;
    Mood mood_ = Mood::Any;
    bool has_gone_back_ = false;
    std::uint64_t shape_ = 0;
    std::optional<Choices> script_;
    Choices choices_;
    Trend trend_ = Trend::None;
    /// Where in its range an equal or narrow value lies, in thousandths.
    std::uint64_t place_ = 0;
    std::optional<std::int64_t> preferred_;
};

}  // namespace judge
