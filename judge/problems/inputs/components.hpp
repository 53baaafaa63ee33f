#pragma once

#include <numeric>
#include <vector>

namespace judge {

/// Which vertices the edges so far connect. Vertices count from 0.
class Components {
public:
    explicit Components(std::size_t vertices) : leaders_(vertices), count_(vertices) {
        std::iota(leaders_.begin(), leaders_.end(), 0);
    }

    void connect(std::size_t one, std::size_t other) {
        one = leader_of(one);
        other = leader_of(other);
        if (one != other) --count_;
        leaders_[one] = other;
    }
    [[nodiscard]] std::size_t count() const { return count_; }

private:
    std::size_t leader_of(std::size_t vertex) {
        while (leaders_[vertex] != vertex) vertex = leaders_[vertex] = leaders_[leaders_[vertex]];
        return vertex;
    }

    std::vector<std::size_t> leaders_;
    std::size_t count_;
};

}  // namespace judge
