find_package(GTest REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)

add_compile_options(-O0)
add_compile_definitions(JUDGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" JUDGE_BUILD_DIR="${PROJECT_BINARY_DIR}")
if(JUDGE_SANITIZE)
  add_compile_definitions(JUDGE_SANITIZED)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . .. ../checkers/include)
target_link_libraries(test_support PUBLIC judge_languages GTest::gmock GTest::gtest_main ${RAPIDCHECK_LIBRARY})
target_precompile_headers(test_support PRIVATE ../cmake/precompiled.hpp <gmock/gmock.h>)

file(GLOB fake_sources CONFIGURE_DEPENDS fakes/*.cpp)
add_library(test_fakes STATIC ${fake_sources})
target_link_libraries(test_fakes PUBLIC test_support judge_grading)
target_precompile_headers(test_fakes REUSE_FROM test_support)

function(test_program name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE test_support ${ARGN})
  target_precompile_headers(${name} REUSE_FROM test_support)
endfunction()

# Each needs only its own module and those below it, and starts no process.
function(unit_tests module)
  test_program(${module}_tests unit/${module} ${ARGN})
  add_test(NAME unit-${module} COMMAND ${module}_tests --gtest_brief=1)
  set_tests_properties(unit-${module} PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

foreach(module base inputs receive sandbox formats languages checking kinds engine intake lms repair explain review
               authoring report)
  unit_tests(${module} judge_${module})
endforeach()
unit_tests(toolchain judge_toolchain)
unit_tests(stress judge_authoring)
unit_tests(grading test_fakes judge_report)
unit_tests(publish test_fakes judge_publish)
unit_tests(kit)
unit_tests(layout)
set_property(TEST unit-kit APPEND PROPERTY ENVIRONMENT GTEST_FILTER=-*OnEveryInput)
set_source_files_properties(unit/kit/pots_test.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)

add_executable(old_kernel programs/old_kernel.cpp)
test_program(command_tests commands pugixml::pugixml)
test_program(pitfall_tests pitfalls)
add_dependencies(command_tests judge old_kernel)
add_dependencies(pitfall_tests judge old_kernel)

# Tests with the label "long" run only under scripts/test --all.
set(slow_commands Export.*:Levers.*:CUnderGoogleTest.*:*.ATimeBudget*)
set(frameworks Kinds.*:OtherFrameworks.*:Suites.*)
set(slow_pitfalls InLanguage.*:Installed.PreparedFiles*:Exchange.*:*.TheDoctor*:*.WithNoFileConfinement*)
foreach(shard 0 1 2)
  add_test(NAME commands-${shard} COMMAND command_tests --gtest_brief=1 --gtest_filter=-*Shipped*:${frameworks}:${slow_commands})
  set_tests_properties(commands-${shard} PROPERTIES ENVIRONMENT "GTEST_TOTAL_SHARDS=3;GTEST_SHARD_INDEX=${shard}" COST 100)
endforeach()
add_test(NAME pitfalls COMMAND pitfall_tests --gtest_brief=1 --gtest_filter=-${slow_pitfalls})
set_tests_properties(pitfalls PROPERTIES COST 200)
add_test(NAME slow-commands COMMAND command_tests --gtest_brief=1 --gtest_filter=${slow_commands})
add_test(NAME slow-pitfalls COMMAND pitfall_tests --gtest_brief=1 --gtest_filter=${slow_pitfalls})
set_tests_properties(slow-commands slow-pitfalls PROPERTIES COST 300 LABELS long)
add_test(NAME frameworks COMMAND command_tests --gtest_brief=1 --gtest_filter=${frameworks})
set_tests_properties(frameworks PROPERTIES COST 800 LABELS long)
add_test(NAME shipped-problems COMMAND command_tests --gtest_brief=1 --gtest_filter=*Shipped*)
set_tests_properties(shipped-problems PROPERTIES COST 1000 LABELS long)
add_test(NAME every-input COMMAND kit_tests --gtest_filter=*OnEveryInput)
set_tests_properties(every-input PROPERTIES LABELS long)
add_test(NAME invented-classes COMMAND grading_tests --gtest_filter=InventedClasses.*)
set_tests_properties(invented-classes PROPERTIES ENVIRONMENT JUDGE_TEST_CLASSES=2500 COST 400 LABELS long)

# The pitfalls under every other kind of confinement. support/workspace.hpp explains the modes.
foreach(mode user abi-1 abi-2 abi-3 abi-4 abi-5 no-landlock namespaces)
  add_test(NAME pitfalls-${mode} COMMAND pitfall_tests --gtest_brief=1)
  set_tests_properties(pitfalls-${mode} PROPERTIES ENVIRONMENT JUDGE_TEST_MODE=${mode} LABELS long
                                                   SKIP_REGULAR_EXPRESSION "this mode does not apply")
  # These differ from abi-1 and user only in what Landlock refuses, which timing and checking do not depend on.
  if(mode MATCHES "abi-[2-5]")
    set_property(TEST pitfalls-${mode} APPEND PROPERTY ENVIRONMENT "GTEST_FILTER=Confined.*:Escape.*:Ordinary.*:Compilation.*:Host.*:ForkedPython.IsConfined*")
  endif()
endforeach()

foreach(name browser cost install manual platforms releases slurm)
  add_test(NAME ${name} COMMAND python3 -B "${CMAKE_CURRENT_SOURCE_DIR}/system/${name}_test.py")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "JUDGE_BUILD_DIR=${PROJECT_BINARY_DIR}" SKIP_RETURN_CODE 77
                                          LABELS long)
endforeach()

add_test(NAME marking COMMAND node "${CMAKE_CURRENT_SOURCE_DIR}/system/marking_test.js")
set_tests_properties(marking PROPERTIES ENVIRONMENT "JUDGE_BUILD_DIR=${PROJECT_BINARY_DIR}" LABELS long)

foreach(name spawn_bench compare_bench)
  add_executable(${name} benchmark/${name}.cpp)
  target_link_libraries(${name} PRIVATE judge_checking)
endforeach()
