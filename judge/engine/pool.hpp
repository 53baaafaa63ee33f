#pragma once

#include <deque>
#include <functional>
#include <thread>

#include "programs/sandbox/runner.hpp"

namespace judge {

/// Worker threads, each with a runner of its own.
class Pool {
public:
    using Task = std::function<void(Runner&)>;
    /// Urgent tasks go first: finishing what is started keeps memory flat however much work waits.
    enum class Priority : std::uint8_t { Urgent, Normal };

    explicit Pool(std::vector<std::unique_ptr<Runner>> runners);
    Pool(Pool&&) = delete;
    ~Pool();

    [[nodiscard]] std::size_t size() const { return runners_.size(); }

    /// Tasks may submit more tasks.
    void submit(Task task, Priority priority = Priority::Normal);
    /// Returns when no task is left. If one throws, those that wait are dropped and this throws the same.
    /// Not to be called from a task.
    void wait();

    /// Runs `work(sandbox, index)` for each index below `count`, and waits. If some throw, this throws what
    /// the lowest index threw, so the error does not depend on the number of workers.
    void for_each(std::size_t count, const std::function<void(Runner&, std::size_t)>& work);
    void run(Task task);

private:
    void serve(Runner& runner);
    void close();

    std::vector<std::unique_ptr<Runner>> runners_;
    std::mutex mutex_;
    std::condition_variable has_work_;
    std::condition_variable is_idle_;
    std::deque<Task> urgent_;
    std::deque<Task> normal_;
    std::size_t running_ = 0;
    std::exception_ptr failure_;
    bool closing_ = false;
    std::vector<std::jthread> threads_;
};

}  // namespace judge
