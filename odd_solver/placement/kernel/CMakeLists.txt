cmake_minimum_required(VERSION 3.18)
project(odd_solver_kernel LANGUAGES CXX)

option(ODD_SOLVER_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(ODD_SOLVER_STRICT "Treat the compiler's warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)

# The search does not depend on Python, so a compiler cache can reuse it for every version of Python.
file(GLOB sources CONFIGURE_DEPENDS src/*/*.cpp)
list(FILTER sources EXCLUDE REGEX "nanobind_module")
add_library(search OBJECT ${sources})
target_include_directories(search PUBLIC src)

# Each folder compiles as one unit, which takes half the time.
set_target_properties(search PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source ${sources})
  get_filename_component(folder ${source} DIRECTORY)
  get_filename_component(folder ${folder} NAME)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()

# From Python 3.12 on, one build serves every later version too. The options below reach this module from `search`.
nanobind_add_module(_kernel NOMINSIZE STABLE_ABI NB_SUPPRESS_WARNINGS src/api/nanobind_module.cpp)
target_link_libraries(_kernel PRIVATE search)

# A switch that misses a kind of effect must not compile.
if(MSVC)
  target_compile_options(search PUBLIC /we4062 /bigobj /utf-8)
else()
  target_compile_options(search PUBLIC -Werror=switch -Wall -Wextra -Wpedantic $<$<BOOL:${ODD_SOLVER_STRICT}>:-Werror>)
  target_compile_options(search PRIVATE -fno-stack-protector)  # nanobind builds its modules without it too.
endif()

# Python on Windows does not look for MinGW's own libraries on the PATH.
if(MINGW)
  target_link_options(_kernel PRIVATE -static)
endif()

if(ODD_SOLVER_SANITIZE)
  target_compile_options(search PUBLIC -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  target_link_options(_kernel PRIVATE -fsanitize=address,undefined)
endif()

install(TARGETS _kernel LIBRARY DESTINATION odd_solver/placement/kernel)
