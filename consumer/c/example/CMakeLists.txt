# cmake -B build -DGAME_C=FILE, where FILE is from `oxo export TABLE --format c --symbol game`.
# For the chip, add -DCMAKE_TOOLCHAIN_FILE=stm32f042.cmake.

cmake_minimum_required(VERSION 3.16)
project(play LANGUAGES C)

set(OXO_C ${CMAKE_CURRENT_SOURCE_DIR}/.. CACHE PATH "The checkout's consumer/c")
set(GAME_C ${CMAKE_CURRENT_SOURCE_DIR}/game.c CACHE FILEPATH "The exported table")

add_subdirectory(${OXO_C} oxo)
add_executable(play play.c ${GAME_C})
if(NOT MSVC)
    target_compile_options(play PRIVATE -Wall -Wextra -Werror)
endif()
target_link_libraries(play PRIVATE oxo)

if(CMAKE_CROSSCOMPILING)
    target_sources(play PRIVATE stm32f042.c)
    target_link_options(play PRIVATE -nostartfiles --specs=nano.specs
        -T ${CMAKE_CURRENT_SOURCE_DIR}/stm32f042.ld -Wl,--gc-sections,-z,noexecstack)
    set_target_properties(play PROPERTIES SUFFIX .elf)
else()
    target_sources(play PRIVATE host.c)
endif()
