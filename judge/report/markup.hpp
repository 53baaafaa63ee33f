#pragma once

#include <string>
#include <string_view>

namespace judge {

/// Any bytes as inert text for HTML or XML, in an element or a quoted attribute.
std::string escaped(std::string_view bytes);

}  // namespace judge
