#include <sstream>

#include "base/text.hpp"
#include "classroom/publish/statement_page.hpp"
#include "fuzz/fuzzer.hpp"
#include "model/class_json.hpp"
#include "problems/receive/companion.hpp"

void fuzz(FuzzedDataProvider& data) {
    using namespace judge;
    const std::string text = data.ConsumeRemainingBytesAsString();
    may_refuse([&] { folder_name_for(read_companion_json(text).name); });
    may_refuse<std::invalid_argument>([&] {
        std::istringstream stream(text);
        read_class_json(stream);
    });
    require(!contains(markdown_html(text, [](const std::string&) { return ""; }), "<script"));
}
