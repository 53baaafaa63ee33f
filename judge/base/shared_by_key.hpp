#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "base/hash.hpp"

namespace judge {

/// Gives everyone who asks for a key the same value, for as long as any of them holds it. Thread-safe.
template <class Value>
class SharedByKey {
public:
    std::shared_ptr<Value> get(const Digest& key, const auto& make) {
        const std::scoped_lock lock(mutex_);
        std::erase_if(values_, [](const auto& entry) { return entry.second.expired(); });
        std::shared_ptr<Value> value = values_[key].lock();
        if (!value) values_[key] = value = make();
        return value;
    }
    std::shared_ptr<Value> get(const Digest& key) {
        return get(key, [] { return std::make_shared<Value>(); });
    }

private:
    std::mutex mutex_;
    std::map<Digest, std::weak_ptr<Value>> values_;
};

}  // namespace judge
