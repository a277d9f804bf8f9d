# Defines the library `oxo`, which cargo builds. Use it with add_subdirectory().

cmake_minimum_required(VERSION 3.16)
project(oxo LANGUAGES C)

set(OXO_RUST_TARGET "" CACHE STRING "Rust's name for the target, such as thumbv6m-none-eabi")
if(OXO_RUST_TARGET)
    set(rust_target ${OXO_RUST_TARGET})
    set(target_option --target ${OXO_RUST_TARGET})
elseif(CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "Set OXO_RUST_TARGET to Rust's name for the target, such as thumbv6m-none-eabi")
else()
    execute_process(COMMAND rustc --print host-tuple
        OUTPUT_VARIABLE rust_target OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()

# The archive's name follows Rust's target, whichever compiler builds the C.
if(rust_target MATCHES "-msvc$")
    set(archive_name oxo.lib)
else()
    set(archive_name liboxo.a)
endif()

set(cargo_directory ${CMAKE_CURRENT_BINARY_DIR}/cargo)
get_filename_component(archive ${cargo_directory}/${OXO_RUST_TARGET}/release/${archive_name} ABSOLUTE)
add_custom_target(oxo_cargo
    COMMAND cargo build --quiet --release ${target_option} --target-dir ${cargo_directory}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    BYPRODUCTS ${archive}
    VERBATIM)

add_library(oxo STATIC IMPORTED GLOBAL)
add_dependencies(oxo oxo_cargo)
set_target_properties(oxo PROPERTIES
    IMPORTED_LOCATION ${archive}
    INTERFACE_INCLUDE_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR}/include)
