# Builds only if the target `oxo` names the file that cargo makes. It links nothing, so any
# OXO_RUST_TARGET can be tried on any host.

cmake_minimum_required(VERSION 3.16)
project(find_archive LANGUAGES C)

add_subdirectory(../.. oxo)
add_custom_target(copy_archive ALL COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:oxo> archive VERBATIM)
add_dependencies(copy_archive oxo_cargo)
