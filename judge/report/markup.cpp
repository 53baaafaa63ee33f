#include "report/markup.hpp"

#include "base/text.hpp"

namespace judge {

std::string escaped(std::string_view bytes) {
    // XML forbids these two besides the control characters.
    const std::string text = replace_all(
        replace_all(printable(replace_all(bytes, "\r\n", "\n")), "\uFFFE", "\uFFFD"), "\uFFFF", "\uFFFD");
    std::string markup;
    for (const char byte : text) {
        switch (byte) {
            case '&': markup += "&amp;"; break;
            case '<': markup += "&lt;"; break;
            case '>': markup += "&gt;"; break;
            case '"': markup += "&quot;"; break;
            default: markup += byte;
        }
    }
    return markup;
}

}  // namespace judge
