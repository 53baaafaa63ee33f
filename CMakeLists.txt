cmake_minimum_required(VERSION 3.22)
project(judge VERSION 0.1.0 LANGUAGES CXX)

option(JUDGE_TESTS "Build the tests" OFF)
option(JUDGE_WERROR "Treat warnings as errors" OFF)
option(JUDGE_FUZZERS "Build the fuzzers, with Clang" OFF)
set(JUDGE_SANITIZE "" CACHE STRING "Sanitizers for judge and its tests, such as address,undefined or thread")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# Leaving fields out of a designated initialiser is how this code asks for their defaults.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffunction-sections)
# On arm64 a char has no sign by default, which would change how bytes compare and sort.
add_compile_options(-fsigned-char)
add_link_options(-Wl,--gc-sections)
if(JUDGE_WERROR)
  add_compile_options(-Werror)
endif()

if(JUDGE_FUZZERS)
  set(JUDGE_SANITIZE address,undefined,fuzzer-no-link)
endif()
if(JUDGE_SANITIZE)
  # The launcher and the probe are static, which sanitizers do not support.
  set(unless_static "$<NOT:$<BOOL:$<TARGET_PROPERTY:JUDGE_STATIC>>>")
  add_compile_options("$<${unless_static}:-fsanitize=${JUDGE_SANITIZE}>" -fno-sanitize-recover=all -g1)
  add_link_options("$<${unless_static}:-fsanitize=${JUDGE_SANITIZE}>")
endif()

# A conda environment's compiler needs that environment's libraries, and none of the system's.
if(DEFINED ENV{CONDA_PREFIX})
  set(conda_prefix "$ENV{CONDA_PREFIX}")
  cmake_path(IS_PREFIX conda_prefix "${CMAKE_CXX_COMPILER}" builds_in_conda)
endif()
if(builds_in_conda)
  list(PREPEND CMAKE_PREFIX_PATH "${conda_prefix}")
  set(CMAKE_FIND_USE_CMAKE_SYSTEM_PATH OFF)
  set(CMAKE_INSTALL_RPATH "${conda_prefix}/lib")
  # Otherwise CMake pads the path with empty entries, which make the loader search the current folder.
  set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
endif()

find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS filesystem)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(Iconv REQUIRED)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)

add_subdirectory(judge)

# The build tree has the shape of an installed one, with links in place of copies.
set(share "${PROJECT_BINARY_DIR}/share/judge")
file(MAKE_DIRECTORY "${share}")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/judge/programs/languages/languages.yaml" "${share}/languages.yaml" SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/judge/insight/explain/rules.yaml" "${share}/rules.yaml" SYMBOLIC)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/libexec/judge")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/scripts/make-portable" "${PROJECT_BINARY_DIR}/libexec/judge/make-portable" SYMBOLIC)
foreach(folder checkers problems reference templates)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${share}/${folder}" SYMBOLIC)
endforeach()

include(cmake/install.cmake)

if(JUDGE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(JUDGE_FUZZERS)
  add_subdirectory(tests/fuzz)
endif()
