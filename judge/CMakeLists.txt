# One library per folder. tests/layers_test.cpp holds the includes to the same order.
function(judge_module name)
  file(GLOB sources CONFIGURE_DEPENDS "${name}/*.cpp")
  add_library(judge_${name} STATIC ${sources})
  target_link_libraries(judge_${name} PUBLIC ${ARGN})
endfunction()

judge_module(base fmt::fmt Threads::Threads)
target_include_directories(judge_base PUBLIC .)
target_link_libraries(judge_base PRIVATE Boost::filesystem OpenSSL::Crypto spdlog::spdlog yaml-cpp)
judge_module(model judge_base nlohmann_json::nlohmann_json)
judge_module(sandbox judge_model)
judge_module(store judge_model)
judge_module(problem judge_model)
judge_module(toolchain judge_sandbox judge_store judge_problem)
judge_module(checking judge_toolchain)
judge_module(engine judge_checking)
judge_module(stress judge_engine)
judge_module(verify judge_stress)
judge_module(report judge_model)

# Static, and built from the few files that it needs: its size is the floor of every program's peak memory.
find_library(SECCOMP_LIBRARY libseccomp.a REQUIRED)
file(GLOB launcher_sources CONFIGURE_DEPENDS sandbox/launcher/*.cpp)
add_executable(judge-launcher ${launcher_sources} sandbox/protocol.cpp sandbox/landlock.cpp base/fd.cpp
                              base/errors.cpp)
target_include_directories(judge-launcher PRIVATE .)
target_link_libraries(judge-launcher PRIVATE ${SECCOMP_LIBRARY} -static)
add_executable(judge-probe sandbox/probe/main.cpp)
target_link_libraries(judge-probe PRIVATE -static)
set_target_properties(judge-launcher judge-probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                            "${PROJECT_BINARY_DIR}/libexec/judge")

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(judge ${cli_sources})
target_link_libraries(judge PRIVATE judge_verify judge_report CLI11::CLI11)
set_source_files_properties(cli/dispatch.cpp PROPERTIES COMPILE_DEFINITIONS JUDGE_VERSION="${PROJECT_VERSION}")
set_target_properties(judge PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_dependencies(judge judge-launcher judge-probe)
