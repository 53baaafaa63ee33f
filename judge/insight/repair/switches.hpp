#pragma once

#include <map>

#include "programs/languages/edits.hpp"

namespace judge {

/// Rewrites a source so that one build holds many candidates, and a run chooses among them.
/// Each statement, condition and gap between statements becomes a numbered place, which also counts its
/// visits. The language's part with the probes is the other half.
class Switches {
public:
    explicit Switches(const Structure& code);

    [[nodiscard]] std::size_t size() const { return places_.size(); }
    [[nodiscard]] int line_of(std::size_t place) const { return places_.at(place).line; }
    /// Empty for an edit that needs a build of its own, such as one to a declaration.
    [[nodiscard]] std::optional<std::size_t> place_of(const Edit& edit) const;

    /// Each edit must have a place. Its position in the list is its variant's number.
    [[nodiscard]] std::string text_with(const std::vector<Edit>& edits);

    /// Leaves the variant or the place on this line of the last text out of later ones. False if there is
    /// none.
    bool drop_line(int line);
    [[nodiscard]] bool is_dropped(std::size_t variant, std::size_t place) const {
        return dropped_.contains(variant) || places_[place].is_dropped;
    }
    void forget_dropped_variants() { dropped_.clear(); }

private:
    enum class Form : std::uint8_t { Gap, Statement, Condition, Effect, Value };
    struct Place {
        std::size_t offset = 0;
        std::size_t length = 0;
        Form form = Form::Gap;
        int line = 0;
        bool is_dropped = false;
    };
    struct Owner {
        std::size_t place = 0;
        std::optional<std::size_t> variant;
    };

    void add(TokenRange range, Form form);
    void add_gap(std::size_t token);
    void add_places_of(const Statement& statement);
    [[nodiscard]] std::string as_branch(const Place& place, const std::string& text) const;
    void write(const std::string& text, std::optional<Owner> owner);
    void write_place(std::size_t index, const std::map<std::size_t, std::string>& variants);

    const Structure& code_;
    SwitchStyle style_;
    std::vector<Place> places_;
    std::set<std::size_t> dropped_;
    std::string text_;
    /// For each line of the text.
    std::vector<std::optional<Owner>> owners_;
};

}  // namespace judge
