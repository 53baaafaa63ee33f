#include "programs/languages/c/c.hpp"
#include "programs/languages/java/java.hpp"
#include "programs/languages/others/others.hpp"
#include "programs/languages/python/python.hpp"

namespace judge {

const Syntax& general_syntax() {
    static const Syntax general;
    return general;
}

const Syntax& syntax_named(const Yaml& name) {
    std::vector<const Syntax*> all{&c_syntax(), &java_syntax(), &python_syntax(), &general_syntax()};
    std::ranges::copy(other_syntaxes(), std::back_inserter(all));
    NameTable<const Syntax*> names;
    for (const Syntax* syntax : all) names.emplace_back(syntax->traits.name, syntax);
    return *name.one_of(names);
}

}  // namespace judge
