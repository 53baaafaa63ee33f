#include "base/files.hpp"
#include "base/log.hpp"
#include "classroom/grading/assignment.hpp"
#include "classroom/grading/combining.hpp"
#include "classroom/lms/gradebook.hpp"
#include "fuzz/fuzzer.hpp"

void fuzz(FuzzedDataProvider& data) {
    using namespace judge;
    static const Scratch scratch;
    log::configure(log::Verbosity::Quiet, false);
    const std::string text = data.ConsumeRemainingBytesAsString();
    const fs::path file = scratch.path() / "table.csv";
    write_file(file, text);
    parse_deadline(text);
    may_refuse([&] { read_adjustments({file}, {{.id = "add"}}, {}); });
    may_refuse([&] { std::ignore = Gradebook(Roster::load(file, {}), "Lab", "", {}).fill({}); });

    const std::vector<std::string> cells{"id", text};
    const auto table = CsvTable::parse(file, verbatim_csv_line(cells, ','), [](const CsvRow& row) {
        return row.cells.size() == 2 && row.cells[0] == "id";
    });
    require(table && table->header.cells == cells);
}
