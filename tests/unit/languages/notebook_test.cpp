#include "programs/languages/notebook.hpp"

#include <gmock/gmock.h>

namespace judge {
namespace {

constexpr const char* notebook = R"json({"cells": [
 {"cell_type": "markdown", "source": ["# Title"]},
 {"cell_type": "code", "source": ["%matplotlib inline\n", "if a:\n", "    !ls\n", "%time b = (7\n", "  %c)"]},
 {"cell_type": "code", "source": "%%bash\nls"},
 {"cell_type": "code", "source": "t = '''\n!kept\n'''\nlen?"}]})json";

TEST(Notebooks, AreTheirCodeCellsWithoutMagics) {
    EXPECT_EQ(code_of_notebook(notebook, "a.ipynb"),
              "# %% cell 1\npass\nif a:\n    pass\nb = (7\n  %c)\n# %% cell 2\n# %% cell 3\nt = "
              "'''\n!kept\n'''\npass\n");
    EXPECT_THROW(code_of_notebook("{", "a.ipynb"), InputError);
    EXPECT_THROW(
        code_of_notebook(R"({"cells": [], "metadata": {"kernelspec": {"language": "R"}}})", "a.ipynb"),
        InputError);
}

TEST(Notebooks, HintsNameTheCell) {
    SubmissionResult result{.hints = {{.file = "a.ipynb", .line = 10}},
                            .sources = {{"a.ipynb", code_of_notebook(notebook, "a.ipynb")}}};
    name_cells(result);
    EXPECT_EQ(result.hints[0].place(false), "Line 2 of code cell 3");
}

}  // namespace
}  // namespace judge
