#include "problems/inputs/chooser.hpp"

#include <algorithm>
#include <utility>

namespace judge {
namespace {

/// Unsigned arithmetic wraps to the right distance for negative bounds too.
std::uint64_t distance(std::int64_t low, std::int64_t high) {
    return static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
}

std::int64_t moved(std::int64_t value, std::uint64_t steps) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(value) + steps);
}

}  // namespace

Chooser::Chooser(std::uint64_t seed, InputScale scale) : Chooser(seed, scale, std::nullopt) {}

Chooser::Chooser(Choices script) : Chooser(0, {}, std::move(script)) {}

Chooser::Chooser(std::uint64_t seed, InputScale scale, std::optional<Choices> script)
    : random_(seed),
      scale_(scale),
      mood_(static_cast<Mood>(uniform(4))),
      shape_(uniform(3)),
      script_(std::move(script)) {
    if (!scale.has_trends || scale.has_small_values || uniform(1) == 0) return;
    trend_ = static_cast<Trend>(1 + uniform(4));
    place_ = uniform(1) == 0 ? 1000 * uniform(1) : uniform(1000);
}

std::string_view Chooser::piece_among(const std::vector<std::string>& pieces) {
    if (trend_ != Trend::Pieces || pieces.empty() || has_gone_back_ || uniform(3) == 0) return {};
    return pieces[uniform(pieces.size() - 1)];
}

void Chooser::prefer(std::int64_t value, bool may_step) {
    preferred_ = may_step ? moved(value, uniform(2) - 1) : value;
}

std::optional<std::int64_t> Chooser::take_preferred(std::int64_t low, std::int64_t high) {
    const auto preferred = std::exchange(preferred_, std::nullopt);
    return preferred >= low && preferred <= high ? preferred : std::nullopt;
}

std::int64_t Chooser::follow_trend(std::int64_t low, std::int64_t high) {
    const auto size = static_cast<std::uint64_t>(scale_.size) + 3;
    const long double progress =
        static_cast<long double>(choices_.size() % size) / static_cast<long double>(size - 1);
    long double share = static_cast<long double>(place_) / 1000;
    if (trend_ == Trend::Rising) share = progress;
    if (trend_ == Trend::Falling) share = 1 - progress;
    const std::uint64_t width = trend_ == Trend::Narrow ? std::min(1 + (place_ % 4), distance(low, high)) : 0;
    const auto room = static_cast<long double>(distance(low, high) - width);
    return moved(low, static_cast<std::uint64_t>(share * room) + uniform(width));
}

std::uint64_t Chooser::uniform(std::uint64_t most) {
    return most == UINT64_MAX ? random_() : random_() % (most + 1);
}

std::uint64_t Chooser::record(std::uint64_t drawn, std::uint64_t most) {
    if (script_) drawn = choices_.size() < script_->size() ? std::min((*script_)[choices_.size()], most) : 0;
    choices_.push_back(drawn);
    return drawn;
}

std::uint64_t Chooser::pick(std::uint64_t most) {
    return record(uniform(most), most);
}

std::int64_t Chooser::count(std::int64_t low, std::int64_t high) {
    const std::uint64_t reach = std::min(distance(low, high), static_cast<std::uint64_t>(scale_.size));
    std::uint64_t drawn = scale_.fills_up ? reach : uniform(reach);
    // The largest count may be just the one that a condition forbids.
    if (scale_.fills_up && has_gone_back_)
        drawn -= uniform(uniform(1) == 0 ? std::min<std::uint64_t>(reach, 3) : reach);
    if (const auto preferred = take_preferred(low, high)) drawn = distance(low, *preferred);
    return moved(low, record(drawn, distance(low, high)));
}

std::uint64_t Chooser::parent_of(std::uint64_t vertex) {
    std::uint64_t parent = uniform(vertex - 1);
    if (shape_ == 0) parent = vertex - 1;
    if (shape_ == 1 && (uniform(3) > 0 || trend_ == Trend::Equal)) parent = 0;
    return record(parent, vertex - 1);
}

std::int64_t Chooser::draw_value(std::int64_t low, std::int64_t high, std::int64_t unit) {
    if (const auto preferred = take_preferred(low, high)) return *preferred;
    if (trend_ != Trend::None && trend_ != Trend::Pieces && !has_gone_back_) return follow_trend(low, high);
    Mood mood = mood_ == Mood::Mixed ? static_cast<Mood>(uniform(3)) : mood_;
    if (std::exchange(has_gone_back_, false) && uniform(1) == 0) mood = Mood::Any;
    if (scale_.has_small_values && mood != Mood::Ties) mood = Mood::Small;
    if (mood == Mood::Extremes) {
        const std::uint64_t inwards = uniform(3) == 0 ? std::min<std::uint64_t>(1, distance(low, high)) : 0;
        return uniform(2) == 0 ? moved(low, inwards) : moved(high, -inwards);
    }
    if (mood == Mood::Any) return moved(low, uniform(distance(low, high)));
    if (distance(low, high) / 4 < static_cast<std::uint64_t>(unit)) unit = 1;
    const std::int64_t centre = std::clamp<std::int64_t>(0, low, high);
    const std::uint64_t reach = mood == Mood::Ties ? 2 : 9 + static_cast<std::uint64_t>(scale_.size);
    const auto step = static_cast<std::uint64_t>(unit);
    const std::uint64_t below = std::min(reach, distance(low, centre) / step);
    const std::uint64_t above = std::min(reach, distance(centre, high) / step);
    return moved(centre, (uniform(below + above) - below) * step);
}

std::int64_t Chooser::value(std::int64_t low, std::int64_t high, std::int64_t unit) {
    // Choices count from the centre up to `high`, and then from the centre down.
    const std::int64_t centre = std::clamp<std::int64_t>(0, low, high);
    const std::uint64_t above = distance(centre, high);
    const std::int64_t drawn = draw_value(low, high, unit);
    const std::uint64_t choice = record(
        drawn >= centre ? distance(centre, drawn) : above + distance(drawn, centre), distance(low, high));
    return moved(centre, choice <= above ? choice : above - choice);
}

void Chooser::go_back_to(std::size_t position) {
    choices_.resize(position);
    has_gone_back_ = true;
}

}  // namespace judge
