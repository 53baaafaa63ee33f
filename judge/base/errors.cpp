#include "base/errors.hpp"

#include <cerrno>
#include <system_error>

namespace judge {

std::string Location::text() const {
    return line > 0 ? file.string() + ":" + std::to_string(line) : file.string();
}

void throw_errno(const std::string& action) {
    throw std::system_error(errno, std::generic_category(), action);
}

}  // namespace judge
