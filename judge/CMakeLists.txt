add_library(judge_headers INTERFACE)
target_include_directories(judge_headers INTERFACE .)
target_link_libraries(judge_headers INTERFACE fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

# Parsing the standard library and optimising its templates are most of the build's cost. So each module is
# compiled as one file, from a precompiled header.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(precompiled OBJECT "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")
target_link_libraries(precompiled PRIVATE judge_headers)
target_precompile_headers(precompiled PRIVATE ../cmake/precompiled.hpp)

function(compile_as_module target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_precompile_headers(${target} REUSE_FROM precompiled)
endfunction()

# One library per folder, named after its last part. tests/unit/layout/layers_test.cpp holds the includes to
# the same order.
function(judge_module folder)
  cmake_path(GET folder FILENAME name)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  add_library(judge_${name} STATIC ${sources})
  target_link_libraries(judge_${name} PUBLIC judge_headers ${ARGN})
  compile_as_module(judge_${name})
endfunction()

find_library(NETTLE_LIBRARY nettle REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)
find_library(PCRE2_LIBRARY pcre2-8 REQUIRED)
# The shared libarchive needs libxml2 and 31 MB of ICU, for a format that we do not read. Every CI bundle
# would carry those, so the static one is taken where the system's own packages have it.
set(archive_libraries LibArchive::LibArchive)
get_filename_component(archive_folder "${LibArchive_LIBRARIES}" DIRECTORY)
set(static_archive libarchive.a libnettle.so libacl.so liblzma.so libzstd.so liblz4.so libbz2.so libz.so)
list(TRANSFORM static_archive PREPEND "${archive_folder}/")
file(GLOB installed ${static_archive})
list(LENGTH installed installed_count)
if(archive_folder MATCHES "^/usr/lib" AND installed_count EQUAL 8)
  set(archive_libraries ${static_archive})
endif()
judge_module(base)
target_link_libraries(judge_base PRIVATE Boost::filesystem Iconv::Iconv ${archive_libraries} ${NETTLE_LIBRARY}
                                         ${PCRE2_LIBRARY} spdlog::spdlog ${UTF8PROC_LIBRARY} yaml-cpp)
judge_module(model judge_base)

judge_module(programs/languages judge_model)
file(GLOB syntax_sources CONFIGURE_DEPENDS programs/languages/*/*.cpp)
target_sources(judge_languages PRIVATE ${syntax_sources})
judge_module(programs/sandbox judge_model)
judge_module(programs/store judge_model)
judge_module(programs/toolchain judge_languages judge_sandbox judge_store)

judge_module(problems/inputs judge_base)
judge_module(problems judge_toolchain judge_inputs)
judge_module(problems/checking judge_problems)
judge_module(problems/kinds judge_checking pugixml::pugixml)
judge_module(problems/formats judge_kinds)
judge_module(problems/receive judge_base)

judge_module(engine judge_formats)

judge_module(insight/stress judge_engine)
judge_module(insight/repair judge_stress)
judge_module(insight/explain judge_repair)
judge_module(insight/review judge_languages)

judge_module(authoring judge_stress)
# fmt 12 leaves __OPTIMIZE__ defined in a build at -O0, and GCC's vector functions then do not compile.
target_compile_definitions(judge_authoring PRIVATE BOOST_UUID_NO_SIMD)
judge_module(report judge_model)
include(../cmake/embed.cmake)
embed_files(judge_report report/pages)

judge_module(classroom/intake judge_problems)
judge_module(classroom/lms judge_intake)
file(GLOB platform_sources CONFIGURE_DEPENDS classroom/lms/platforms/*.cpp)
target_sources(judge_lms PRIVATE ${platform_sources})
judge_module(classroom/grading judge_review judge_lms judge_explain judge_authoring)
find_library(MARKDOWN_LIBRARY cmark-gfm REQUIRED)
find_library(MARKDOWN_TABLES_LIBRARY cmark-gfm-extensions REQUIRED)
judge_module(classroom/publish judge_grading judge_report ${MARKDOWN_TABLES_LIBRARY} ${MARKDOWN_LIBRARY})

# Static, and built from the few files that it needs: its size is the floor of every program's peak memory.
find_library(SECCOMP_LIBRARY NAMES libseccomp.a seccomp NAMES_PER_DIR REQUIRED)
file(GLOB launcher_sources CONFIGURE_DEPENDS programs/sandbox/launcher/*.cpp)
add_executable(judge-launcher ${launcher_sources} programs/sandbox/protocol.cpp programs/sandbox/landlock.cpp
                              base/fd.cpp base/errors.cpp)
target_include_directories(judge-launcher PRIVATE .)
if(SECCOMP_LIBRARY MATCHES "\\.a$")
  target_link_libraries(judge-launcher PRIVATE ${SECCOMP_LIBRARY} -static)
else()
  # conda-forge has only the shared libseccomp, which a portable copy carries beside the launcher.
  target_link_libraries(judge-launcher PRIVATE ${SECCOMP_LIBRARY} -static-libstdc++ -static-libgcc)
  set_property(TARGET judge-launcher APPEND PROPERTY INSTALL_RPATH $ORIGIN)
  set_target_properties(judge-launcher PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
endif()
set_target_properties(judge-launcher PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
add_executable(judge-probe programs/sandbox/probe/main.cpp)
target_link_libraries(judge-probe PRIVATE -static)
set_target_properties(judge-launcher judge-probe PROPERTIES JUDGE_STATIC ON
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec/judge")

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(judge ${cli_sources})
target_link_libraries(judge PRIVATE judge_publish judge_receive CLI11::CLI11)
compile_as_module(judge)
target_compile_definitions(judge PRIVATE JUDGE_VERSION="${PROJECT_VERSION}")
set_target_properties(judge PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_dependencies(judge judge-launcher judge-probe)
